// The combinators of rules.hpp, taking their decisions from a fuzzer's bytes.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <tuple>
#include <vector>

#include "controllers/generators/choices.hpp"
#include "controllers/generators/rules.hpp"

namespace lsncheck::rules {

template <typename T>
class Decoder {
 public:
  explicit Decoder(std::function<T(Choices&)> decode)
      : decode_(std::make_shared<std::function<T(Choices&)>>(std::move(decode))) {}
  T operator()(Choices& choices) const { return (*decode_)(choices); }

 private:
  std::shared_ptr<const std::function<T(Choices&)>> decode_;
};

struct FromBytes {
  template <typename T>
  using Of = Decoder<T>;

  template <typename T>
  static Of<T> just(T value) {
    return Of<T>([value = std::move(value)](Choices&) { return value; });
  }

  static Of<Number> below(Number bound) {
    return Of<Number>([bound](Choices& choices) { return choices.below(bound); });
  }

  template <typename T>
  static Of<T> element(std::vector<T> values) {
    return Of<T>([values = std::move(values)](Choices& choices) {
      return values[choices.below(values.size())];
    });
  }

  template <typename T>
  static Of<T> element(std::initializer_list<T> values) {
    return element(std::vector<T>(values));
  }

  template <typename T, typename... More>
  static Of<T> weighted(Weight<Of<T>> first, More... more) {
    const std::size_t sum = (first.weight + ... + more.weight);
    return one_of_weighted<T>({std::move(first), std::move(more)...}, sum);
  }

  template <typename Function, typename... Ts>
  static auto apply(Function function, Of<Ts>... parts) {
    return Of<std::invoke_result_t<Function, Ts...>>(
        [function, ... parts = std::move(parts)](Choices& choices) {
          // Braces fix the order in which the parts take their bytes.
          return std::apply(function, std::tuple<Ts...>{parts(choices)...});
        });
  }

  template <typename T, typename Function>
  static auto mapcat(Of<T> first, Function function) {
    return std::invoke_result_t<Function, T>(
        [function, first = std::move(first)](Choices& choices) {
          return function(first(choices))(choices);
        });
  }

  template <typename T>
  static Of<std::vector<T>> vector(std::size_t size, Of<T> each) {
    return Of<std::vector<T>>([size, each = std::move(each)](Choices& choices) {
      std::vector<T> values;
      while (values.size() < size) values.push_back(each(choices));
      return values;
    });
  }

 private:
  template <typename T>
  static Of<T> one_of_weighted(std::vector<Weight<Of<T>>> options, std::size_t sum) {
    return Of<T>([options = std::move(options), sum](Choices& choices) {
      auto option = options.begin();
      for (Number rest = choices.below(sum); rest >= option->weight; ++option)
        rest -= option->weight;
      return option->generator(choices);
    });
  }
};

}  // namespace lsncheck::rules
