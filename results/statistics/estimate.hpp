// Numbers with 95% intervals.
#pragma once

#include <optional>
#include <vector>

namespace yoke {

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  Estimate mapped(const auto& increasing) const {
    return {increasing(value), increasing(low), increasing(high)};
  }
};

/// An estimated variance, and its degrees of freedom.
struct Variance {
  double value = 0;
  double freedom = 0;
};

/// Running sums of pairs of numbers.
struct Moments {
  double n = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;
  double yy = 0;

  void add(double new_x, double new_y);
  Moments operator+(const Moments& more) const;
  Moments operator-(const Moments& part) const;
  /// Sums of squares and products about the means.
  double squares_x() const;
  double squares_y() const;
  double products() const { return xy - x * y / n; }
  /// Of the least-squares line of y on x; 0 if x does not vary.
  double slope() const { return squares_x() > 0 ? products() / squares_x() : 0; }
  /// The sum of the squared errors of y about a line.
  double squared_error(double intercept, double gradient) const;
  /// Empty with fewer than three pairs, or if either number does not vary.
  std::optional<double> correlation() const;
};

/// With Wilson's interval.
Estimate proportion(int hits, int trials);

/// With Student's interval for independent sources of error, on Satterthwaite's degrees of freedom.
Estimate sum_of_errors(double value, const std::vector<Variance>& sources);

/// The mean of one subject's independent estimates, with their errors combined.
Estimate mean_within_subject(const std::vector<Estimate>& parts);

/// With Fisher's interval, which needs four pairs.
std::optional<Estimate> correlation_estimate(const Moments& pairs);

/// Fisher's z, held finite for a perfect correlation.
double fisher_z(double correlation);
double normal_quantile(double probability);

}  // namespace yoke
