#include "fuzz/parser_adapter.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return lsncheck::fuzz_parser("protocol", data, size);
}
