#include "fuzz/entry.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return lsncheck::fuzz_one(lsncheck::decode_world, data, size);
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t size_max, unsigned seed) {
  return lsncheck::mutate_one(lsncheck::mutate_world, data, size, size_max, seed);
}
