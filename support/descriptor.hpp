// Owns an open file, pipe or socket.
#pragma once

#include <unistd.h>

namespace lsncheck {

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  /// Negative once it is closed, which poll passes over.
  int get() const { return number_; }
  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_ = -1;
};

}  // namespace lsncheck
