#include "fuzz/entry.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return lsncheck::fuzz_one(lsncheck::decode_state, data, size);
}
