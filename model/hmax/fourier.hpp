// A Fourier transform of 32 points, of as many signals at once as there are lanes. A library's
// would cost a pass through memory on each side; this one is inlined between its neighbours.
#pragma once

#include <array>
#include <utility>

#include "stimuli/lanes.hpp"

namespace yoke::hmax {

constexpr int kPoints = 32;

template <typename Lanes>
struct Complex {
  Lanes re, im;

  friend Complex operator+(const Complex& a, const Complex& b) {
    return {a.re + b.re, a.im + b.im};
  }
  friend Complex operator-(const Complex& a, const Complex& b) {
    return {a.re - b.re, a.im - b.im};
  }
  Complex times(float x, float y) const { return {re * x - im * y, re * y + im * x}; }
};

/// cos(2 pi k / 32) over a quarter turn.
constexpr std::array<float, kPoints / 4 + 1> kCosines{1,           0.98078528F, 0.92387953F,
                                                      0.83146961F, 0.70710678F, 0.55557023F,
                                                      0.38268343F, 0.19509032F, 0};

/// a + wb and a - wb, where w is `Turn` 32nds of a turn.
template <int Turn, typename Lanes>
void butterfly(Complex<Lanes>& a, Complex<Lanes>& b) {
  constexpr int kQuarter = kPoints / 4;
  constexpr int kRest = Turn % kQuarter;
  const Complex<Lanes> first = a;
  Complex<Lanes> turned = b;
  if constexpr (2 * kRest == kQuarter) {
    turned = {(b.re - b.im) * kCosines[kRest], (b.re + b.im) * kCosines[kRest]};
  } else if constexpr (kRest != 0) {
    turned = b.times(kCosines[kRest], kCosines[kQuarter - kRest]);
  }
  if constexpr (Turn < kQuarter) {
    a = first + turned;
    b = first - turned;
  } else {
    a = {first.re - turned.im, first.im + turned.re};
    b = {first.re + turned.im, first.im - turned.re};
  }
}

/// out[k] is the sum over j of in[j * stride] exp(2 pi i j k / Size), by Cooley and Tukey's
/// halving.
template <int Size = kPoints, typename Lanes>
void transform(const Complex<Lanes>* in, std::ptrdiff_t stride, Complex<Lanes>* out) {
  if constexpr (Size == 1) {
    *out = {in->re, in->im};
  } else {
    transform<Size / 2>(in, 2 * stride, out);
    transform<Size / 2>(in + stride, 2 * stride, out + Size / 2);
    [&]<int... K>(std::integer_sequence<int, K...>) {
      (butterfly<K * kPoints / Size>(out[K], out[K + Size / 2]), ...);
    }(std::make_integer_sequence<int, Size / 2>{});
  }
}

/// The same, for code that is not itself vectorised.
template <typename Lanes>
void transform_line(const Complex<Lanes>* in, std::ptrdiff_t stride,
                    Complex<Lanes>* __restrict out) {
  vectorised<Lanes>([=] { transform(in, stride, out); });
}

}  // namespace yoke::hmax
