#include <algorithm>

#include "controllers/faults/variants.hpp"
#include "controllers/subjects/spelling.hpp"
#include "support/ascii.hpp"

namespace lsncheck {
namespace {

class Reader {
 public:
  Reader(std::string_view input, std::optional<Fault> fault) : fault_(fault) {
    constexpr std::string_view blanks = " \t\r\n";
    text_ = input.substr(0, input.find_last_not_of(blanks) + 1);
    at_ = std::min(text_.find_first_not_of(blanks), text_.size());
  }

  Parsed read() {
    Fields fields;
    if (at_end()) return fields;
    const auto names = all_of<StateName>();
    const auto name = std::find_if(names.begin() + 1, names.end(),
                                   [&](StateName each) { return take(name_of(each)); });
    if (name == names.end()) return refuse("unknown-state");
    fields.name = *name;
    if (take("CS") && !take_lsn(fields.cs)) return refuse("bad-lsn");
    if (take("CE") && !take_lsn(fields.ce)) return refuse("bad-lsn");
    if (take("IR") && !(take_lsn(fields.ir_start) && (take("") || take_lsn(fields.ir_end)))) {
      return refuse("bad-lsn");
    }
    if (at_end() && fault_ == Fault::ts_optional) return complete(fields);
    if (!take("TS")) return refuse(at_end() ? "missing-component" : "unexpected-component");
    if (!take_time(fields.ts)) return refuse("bad-timestamp");
    if (!at_end()) {
      if (text_.size() - at_ < 3 || !take("ER")) return refuse("unexpected-component");
      std::string_view message = text_.substr(at_);
      if (message.ends_with('/')) message.remove_suffix(1);
      if (message.size() > 768) return std::unexpected(Unreadable{"too-long", at_ + 768});
      fields.er = fault_ == Fault::er_cut_at_slash ? token() : message;
    }
    return complete(fields);
  }

 private:
  bool at_end() const { return at_ == text_.size(); }
  Parsed refuse(std::string_view kind) const { return std::unexpected(Unreadable{kind, at_}); }
  std::string_view token() const { return text_.substr(at_, text_.find('/', at_) - at_); }

  bool advance() {
    const std::size_t end = at_ + token().size();
    if (fault_ == Fault::read_past_end) {
      // Looks for the slash before asking whether the input goes on.
      [[maybe_unused]] const volatile char slash = *(text_.data() + end);
    }
    at_ = std::min(end + 1, text_.size());
    return true;
  }

  bool take(std::string_view word) { return same_word(token(), word) && advance(); }

  bool take_lsn(std::optional<Lsn>& lsn) {
    std::string digits(token());
    if (fault_ == Fault::hex_accepts_colon) std::ranges::replace(digits, ':', 'A');
    if (fault_ == Fault::hex_accepts_g) std::ranges::replace(digits, 'G', '0');
    lsn = parse_lsn(digits);
    return lsn && advance();
  }

  bool take_time(Time& time) {
    std::string spelled(token());
    if (fault_ == Fault::every_century_leaps && spelled.find("00-02-29") == 2 &&
        !parse_time(spelled)) {
      spelled.replace(5, 5, "03-01");
    }
    const std::optional<Time> parsed = parse_time(spelled);
    if (!parsed) return false;
    time = *parsed;
    if (fault_ == Fault::short_fraction_unscaled && spelled.contains('.')) {
      time += std::stol(spelled.substr(20)) - time % ticks_per_second;
    }
    return advance();
  }

  Parsed complete(const Fields& fields) const {
    using enum StateName;
    const auto is = [&](Set<StateName> names) { return names.contains(fields.name); };
    if ((!fields.cs && is({ilupdate, tfend, tfstart, tfredo})) ||
        (!fields.ce && is({ilupdate, tfstart, tfredo})) ||
        (!fields.ir_start && is({ilstart, ilend, ilupdate}))) {
      return std::unexpected(Unreadable{"missing-component", text_.size()});
    }
    return fields;
  }

  std::optional<Fault> fault_;
  std::string_view text_;
  std::size_t at_;
};

class VariantCodec final : public Codec {
 public:
  explicit VariantCodec(std::optional<Fault> fault) : fault_(fault) {}

  std::string name() const override { return variant_name(fault_); }

  Parsed parse(std::string_view text) const override {
    if (text.size() > 1024) return std::unexpected(Unreadable{"too-long", 1024});
    return Reader(text, fault_).read();
  }

  std::string format(const Fields& fields) const override {
    std::string text = spell(fields);
    if (fields.er && fault_ == Fault::er_left_open) text.pop_back();
    return text;
  }

 private:
  std::optional<Fault> fault_;
};

}  // namespace

std::shared_ptr<Codec> variant_codec(std::optional<Fault> fault) {
  return std::make_shared<VariantCodec>(fault);
}

}  // namespace lsncheck
