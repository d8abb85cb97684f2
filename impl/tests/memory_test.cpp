// The library stays inside the memory it is given, and asks for no more.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <new>

#include "support.hpp"

#if defined(__SANITIZE_ADDRESS__)
#define CDCSTATE_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CDCSTATE_ADDRESS_SANITIZER
#endif
#endif

namespace {
thread_local std::size_t allocation_count = 0;
}  // namespace

#ifdef CDCSTATE_ADDRESS_SANITIZER
// AddressSanitizer brings its own operator new, and reports each allocation to this hook.
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) { ++allocation_count; }
#else
void* operator new(std::size_t size) {
  ++allocation_count;
  if (void* const memory = std::malloc(size == 0 ? 1 : size)) return memory;
  throw std::bad_alloc();
}
// The analyzer counts `delete` as one release and the `free` inside it as a second.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDelete)
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
// NOLINTEND(clang-analyzer-cplusplus.NewDelete)
#endif

namespace cdcstate {
namespace {

constexpr Source source = {.log = Lsn(0, 9), .max = Lsn(0, 8), .min = Lsn(0, 1)};

// Gives each test one usable page between two that fault when touched.
class Memory : public PathTest {
 protected:
  void SetUp() override {
    mapping_ = mmap(nullptr, 3 * page_size_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(mapping_, MAP_FAILED);
    ASSERT_EQ(mprotect(page_start(), page_size_, PROT_READ | PROT_WRITE), 0);
  }
  void TearDown() override { munmap(mapping_, 3 * page_size_); }

  char* page_start() const { return static_cast<char*>(mapping_) + page_size_; }
  char* page_end() const { return page_start() + page_size_; }

  void read_at_both_edges(std::string_view text) const {
    for (char* const start : {page_start(), page_end() - text.size()}) {
      const std::string_view placed(start, text.copy(start, text.size()));
      EXPECT_EQ(parse(placed, GetParam()), parse(text, Path::portable)) << text;
      EXPECT_EQ(parse_lsn(placed), parse_lsn(text)) << text;
      EXPECT_EQ(parse_timestamp(placed), parse_timestamp(text)) << text;
    }
  }

 private:
  std::size_t page_size_ = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* mapping_ = nullptr;
};
INSTANTIATE_TEST_SUITE_P(Paths, Memory, both_paths(), path_name);

TEST_P(Memory, ReadsNothingOutsideTheInput) {
  for (const std::string_view text : canonical_texts) {
    for (std::size_t cut = 0; cut <= text.size(); ++cut) {
      read_at_both_edges(text.substr(0, cut));
      read_at_both_edges(text.substr(cut));
    }
  }
  const std::string_view time = "2024-02-29T23:59:59.1234567Z";
  for (std::size_t cut = 0; cut <= time.size(); ++cut) read_at_both_edges(time.substr(0, cut));
}

TEST_P(Memory, WritesNothingOutsideTheBuffer) {
  const std::string message(2000, 'x');
  State state = {.name = StateName::ilupdate,
                 .cs = Lsn::highest(),
                 .ce = Lsn::highest(),
                 .ir = InitialRange{Lsn::highest(), Lsn::highest()},
                 .ts = ticks_max};
  for (char* const start : {page_start(), page_end() - sizeof(Buffer)}) {
    Buffer& buffer = *new (start) Buffer;
    state.er = std::string_view(message).substr(0, 768);
    EXPECT_EQ(format(state, buffer, GetParam()).value().size(), 913U);
    state.er = message;
    EXPECT_EQ(format(state, buffer, GetParam()), std::unexpected(ErrorKind::too_long));
  }
}

TEST_P(Memory, AllocatesNothing) {
  const Path path = GetParam();
  const std::size_t before = allocation_count;
  Buffer buffer;
  for (const std::string_view whole : canonical_texts) {
    for (std::size_t size = 0; size <= whole.size(); ++size) {
      const std::string_view text = whole.substr(0, size);
      const State state = parse(text, path).value_or(State{.name = StateName::tfend});
      std::ignore = format(state, buffer, path);
      for (const Operation operation : all_operations()) {
        std::ignore = step(text, operation, source, buffer, path);
        std::ignore = step(state, operation, source);
      }
    }
  }
  std::ignore = parse_lsn(format_lsn(source.log).view());
  std::ignore = parse_timestamp(format_timestamp(ticks_max)->view());
  EXPECT_EQ(allocation_count, before);
}

TEST(AllocationCount, SeesAnAllocation) {
  const std::size_t before = allocation_count;
  const std::string text(100, 'x');
  EXPECT_EQ(allocation_count, before + 1) << text;
}

}  // namespace
}  // namespace cdcstate
