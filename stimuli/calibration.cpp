#include "stimuli/calibration.hpp"

#include <algorithm>
#include <cmath>

using std::isnan;  // Boost 1.74's pchip calls it unqualified.

#include <boost/math/interpolators/pchip.hpp>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

constexpr std::size_t kFewestGreys = 9;
constexpr std::size_t kFewestOfPrimary = 3;

double share(const Ramp& ramp, double cd_m2) {
  return std::clamp((cd_m2 - ramp.at(0)) / (ramp.at(kTopLevel) - ramp.at(0)), 0.0, 1.0);
}

/// Every level's share of the way from the ramp's foot to its top. The best power is taken out
/// first, which leaves nearly a straight line for the monotone cubic to follow.
std::array<double, kTopLevel + 1> shape_of(const Ramp& ramp) {
  const double gamma = fitted_gamma(ramp);
  std::vector<double> levels;
  std::vector<double> straightened;
  for (const auto& [level, cd_m2] : ramp) {
    levels.push_back(level);
    straightened.push_back(std::max(std::pow(share(ramp, cd_m2), 1 / gamma),
                                    straightened.empty() ? 0 : straightened.back()));
  }
  const boost::math::interpolators::pchip spline(std::move(levels), std::move(straightened));
  std::array<double, kTopLevel + 1> shape{};
  for (int level = 0; level <= kTopLevel; ++level) {
    shape[level] = std::pow(std::max(spline(level), 0.0), gamma);
  }
  return shape;
}

void require_rising(const Ramp& ramp, std::string_view name, double black, std::string_view where) {
  double below = 0;
  for (const auto& [level, cd_m2] : ramp) {
    if (cd_m2 < 0 || falls(below, cd_m2)) {
      throw BadInput("{}: {} {} is {:g} cd/m2, darker than the level below it; measure both again",
                     where, name, level, cd_m2);
    }
    below = cd_m2;
  }
  if (ramp.at(kTopLevel) <= black * 1.05) {
    throw BadInput("{}: {} {} is no brighter than black; measure both again", where, name,
                   kTopLevel);
  }
}

}  // namespace

Ramp& ramp_at(Photometry& readings, std::size_t index) {
  return index == 0 ? readings.grey : readings.primaries.at(index - 1);
}

bool falls(double lower_cd_m2, double higher_cd_m2) {
  return higher_cd_m2 < lower_cd_m2 * 0.98 - 0.05;  // Allows for a photometer's noise.
}

void require_usable(const Photometry& readings, std::string_view where) {
  const Ramp& grey = readings.grey;
  if (grey.size() < kFewestGreys || !grey.contains(0) || !grey.contains(kTopLevel)) {
    throw BadInput("{}: give at least {} greys, among them levels 0 and 255", where, kFewestGreys);
  }
  require_rising(grey, kRampNames[0], readings.black(), where);
  if (std::ranges::all_of(readings.primaries, &Ramp::empty)) return;
  for (std::size_t i = 0; i < readings.primaries.size(); ++i) {
    const Ramp& ramp = readings.primaries[i];
    if (ramp.size() - ramp.count(0) < kFewestOfPrimary || !ramp.contains(kTopLevel)) {
      throw BadInput("{}: give at least {} levels of {} over 0, among them 255; or greys alone",
                     where, kFewestOfPrimary, kRampNames[i + 1]);
    }
    require_rising(ramp, kRampNames[i + 1], readings.black(), where);
  }
  constexpr double kMostExcess = 0.15;
  for (const auto& [level, cd_m2] : grey) {
    const auto has_it = [at = level](const Ramp& ramp) { return ramp.contains(at); };
    if (!std::ranges::all_of(readings.primaries, has_it) || cd_m2 < readings.white() / 20) continue;
    double sum = -2 * readings.black();
    for (const Ramp& ramp : readings.primaries) sum += ramp.at(level);
    if (std::abs(sum / cd_m2 - 1) > kMostExcess) {
      throw BadInput(
          "{}: red, green and blue at level {} add up to {:.4g} cd/m2, but grey is {:.4g}; measure "
          "them again, or give greys alone",
          where, level, sum, cd_m2);
    }
  }
}

double fitted_gamma(const Ramp& ramp) {
  double products = 0;
  double squares = 0;
  for (const auto& [level, cd_m2] : ramp) {
    // The weight keeps the darkest readings, which are mostly noise, from ruling the fit.
    const double light = share(ramp, cd_m2);
    if (level == 0 || light == 0) continue;
    const double x = std::log(static_cast<double>(level) / kTopLevel);
    products += light * x * std::log(light);
    squares += light * x * x;
  }
  return squares > 0 ? std::clamp(products / squares, 0.5, 4.0) : 1;
}

ToneCurves tone_curves(const Photometry& readings, double white_cd_m2) {
  const std::array<double, kTopLevel + 1> grey = shape_of(readings.grey);
  std::array shapes{grey, grey, grey};
  std::array<double, 3> weights{1, 1, 1};
  for (std::size_t i = 0; i < shapes.size() && !readings.primaries[i].empty(); ++i) {
    Ramp ramp = readings.primaries[i];
    ramp[0] = readings.black();
    shapes[i] = shape_of(ramp);
    weights[i] = ramp.at(kTopLevel) - readings.black();
  }
  ToneCurves curves{};
  for (int level = 0; level <= kTopLevel; ++level) {
    // The greys are measured more finely, and primaries do not add exactly. So the primaries say
    // only how they differ from each other, and together they make the measured grey.
    double sum = 0;
    for (std::size_t i = 0; i < shapes.size(); ++i) sum += weights[i] * shapes[i][level];
    sum /= weights[0] + weights[1] + weights[2];
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const double light = grey[level] * (sum > 0 ? shapes[i][level] / sum : 1);
      curves[i][level] = std::max(
          static_cast<float>(std::lerp(readings.black(), readings.white(), light) / white_cd_m2),
          curves[i][std::max(level - 1, 0)]);
    }
  }
  return curves;
}

ReadingError worst_left_out(const Ramp& grey) {
  ReadingError worst;
  for (const auto& [level, cd_m2] : grey) {
    if (level == 0 || level == kTopLevel || cd_m2 < 0.05 * grey.at(kTopLevel)) continue;
    Ramp others = grey;
    others.erase(level);
    const double error =
        cd_m2 / std::lerp(grey.at(0), grey.at(kTopLevel), shape_of(others)[level]) - 1;
    if (std::abs(error) > std::abs(worst.error)) worst = {static_cast<double>(level), error};
  }
  return worst;
}

}  // namespace yoke
