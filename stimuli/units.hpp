// Quantities that must not be mixed up.
#pragma once

#include <chrono>
#include <cmath>
#include <numbers>

namespace yoke {

template <typename Unit, typename Number = double>
struct Quantity {
  Number value{};

  constexpr Quantity() = default;
  constexpr explicit Quantity(Number number) : value(number) {}

  friend constexpr auto operator<=>(Quantity, Quantity) = default;
  friend constexpr Quantity operator+(Quantity a, Quantity b) {
    return Quantity{a.value + b.value};
  }
  friend constexpr Quantity operator-(Quantity a, Quantity b) {
    return Quantity{a.value - b.value};
  }
  friend constexpr Quantity operator-(Quantity a) { return Quantity{-a.value}; }
  friend constexpr Quantity operator*(Quantity a, Number k) { return Quantity{a.value * k}; }
  friend constexpr Quantity operator/(Quantity a, Number k) { return Quantity{a.value / k}; }
  friend constexpr Number operator/(Quantity a, Quantity b) { return a.value / b.value; }
};

using Degrees = Quantity<struct DegreesUnit>;
using Pixels = Quantity<struct PixelsUnit>;
using Centimetres = Quantity<struct CentimetresUnit>;
using Hertz = Quantity<struct HertzUnit>;
using Frames = Quantity<struct FramesUnit, int>;

using Seconds = std::chrono::duration<double>;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// A moment on CLOCK_MONOTONIC, the clock of flips and key presses.
using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline Instant now() { return std::chrono::steady_clock::now(); }

constexpr double radians(Degrees angle) { return angle.value * std::numbers::pi / 180; }
constexpr Degrees degrees(double angle) { return Degrees{angle * 180 / std::numbers::pi}; }

/// A direction of view: the origin is straight ahead, +x is right, +y is up, and the length of the
/// vector is the eccentricity.
struct Point {
  Degrees x;
  Degrees y;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }
};

inline Degrees length(Point p) {
  return Degrees{std::sqrt(p.x.value * p.x.value + p.y.value * p.y.value)};
}

/// A place on the screen, from its top left corner: pixel (0, 0) has its centre at (0.5, 0.5).
struct PixelPoint {
  Pixels x;
  Pixels y;
};

}  // namespace yoke
