// The beta-binomial likelihood of psychometric functions, a grid of them at a time.
#pragma once

#include <array>
#include <vector>

#include "results/statistics/psychometric.hpp"

namespace yoke {

enum Parameter { kPosition, kWidth, kLapse, kGuess, kEta, kParameters };

/// The values of each parameter. A grid has every combination; the position changes fastest.
using ParameterGrid = std::array<std::vector<double>, kParameters>;

class PsychometricLikelihood {
 public:
  /// The levels of `blocks` are eases. A function's position is the ease at which its sigmoid is
  /// given `anchor`.
  PsychometricLikelihood(const std::vector<LevelCount>& blocks, const PsychometricForm& form,
                         double anchor);

  /// Its log at each point of the grid, up to a constant.
  std::vector<double> over(const ParameterGrid& grid) const;

  /// The product, over some counts k that each have a probability p, of p (p + θ) … (p + (k-1) θ).
  /// The likelihood is that of the right and the wrong answers over that of the trials, with p = 1.
  struct RisingProduct {
    struct Term {
      int row = 0;  ///< Which p.
      double count = 0;
    };
    std::vector<Term> factors;  ///< p + count × θ.
    std::vector<Term> tails;    ///< Counts too large to multiply out.

    void add(int row, int count);
  };

 private:
  std::vector<double> evaluate(const ParameterGrid& grid) const;

  std::vector<double> eases_;
  const std::vector<double>* table_;
  double sigmoid_width_;
  double anchor_;
  bool equal_asymptotes_;
  RisingProduct answers_;
  RisingProduct trials_;
};

}  // namespace yoke
