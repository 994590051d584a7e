// Vector code that is chosen at run time, so that one program runs on any processor.
#pragma once

#include <cstring>

namespace yoke {

/// Both do the same arithmetic in the same order, and so give the same bits.
enum class Instructions { baseline, avx2 };

inline Instructions best_instructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
  return Instructions::baseline;
}

/// The floats of one register.
template <typename Vector>
struct alignas(sizeof(Vector)) LanesOf {
  static constexpr int kCount = sizeof(Vector) / sizeof(float);
  Vector each;

  static LanesOf from(const float* first) {
    LanesOf lanes;
    std::memcpy(&lanes.each, first, sizeof(Vector));
    return lanes;
  }
  void store(float* first) const { std::memcpy(first, &each, sizeof(Vector)); }

  LanesOf operator+(const LanesOf& other) const { return {each + other.each}; }
  LanesOf operator-(const LanesOf& other) const { return {each - other.each}; }
  LanesOf operator+(float all) const { return {each + all}; }
  LanesOf operator*(float all) const { return {each * all}; }
  LanesOf min(const LanesOf& other) const { return {each < other.each ? each : other.each}; }
  LanesOf abs() const { return {each > -each ? each : -each}; }
};

using BaselineLanes = LanesOf<float __attribute__((vector_size(16)))>;
using Avx2Lanes = LanesOf<float __attribute__((vector_size(32)))>;

/// Calls `choice<Lanes>()` with the type that the instructions work on.
auto with_lanes(Instructions instructions, const auto& choice) {
  return instructions == Instructions::avx2 ? choice.template operator()<Avx2Lanes>()
                                            : choice.template operator()<BaselineLanes>();
}

/// Runs `work`, with all that it calls inlined and compiled for the instructions of `Lanes`.
template <typename Lanes>
[[gnu::flatten]] void vectorised(const auto& work) {
  work();
}

#ifdef __x86_64__
template <typename Lanes>
  requires(Lanes::kCount == Avx2Lanes::kCount)
[[gnu::flatten, gnu::target("avx2")]] void vectorised(const auto& work) {
  work();
}
#endif

}  // namespace yoke
