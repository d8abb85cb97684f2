// Opens the next range of a stored state, and prints the string to store and the LSNs to read.
#include <cdcstate/cdcstate.hpp>
#include <iostream>

int main() {
  using namespace cdcstate;
  const Source source = {.log = Lsn(0, 0x90), .max = Lsn(0, 0x80), .min = Lsn(0, 0x10)};
  Buffer buffer;
  const TextStep opened =
      step("TFEND/CS/0x2A/TS/2024-02-29 12:00:00", Operation::get_processing_range, source, buffer);
  if (!opened.range) return 1;
  std::cout << "store " << opened.text << "\nread " << format_lsn(opened.range->first).view()
            << " to " << format_lsn(opened.range->last).view() << '\n';
}
