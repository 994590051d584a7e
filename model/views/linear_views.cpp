// Linear combination of views (Ullman & Basri 1990): equation 2 of Bülthoff & Edelman (1992),
//   | sum_i a_i X_i - X | < criterion,
// with the coefficients that fit best.
#include "model/views/subject.hpp"
#include "model/views/theories.hpp"

namespace yoke::views {
namespace {

Mismatch combine(const std::vector<View>& training, const Parameters& parameters) {
  const Eigen::MatrixXd stored = side_by_side(training);
  const auto basis_for = [&](Eigen::Index axis) {
    if (parameters.at("mixed") >= 0.5) return span_of(stored);
    return span_of(stored(Eigen::indexing::all, Eigen::seqN(axis, training.size(), 2)));
  };
  return [x_basis = basis_for(0), y_basis = basis_for(1)](const View& view) {
    View residual(view.rows(), 2);
    residual << outside(x_basis, view.col(0)), outside(y_basis, view.col(1));
    return per_vertex(residual);
  };
}

}  // namespace
}  // namespace yoke::views

yoke::ModelSheet yoke::linear_views_sheet() {
  return {"linear-views", "Linear combination of stored views (Bülthoff & Edelman 1992)",
          views::parameters_with(
              {.noise = 0.498, .criterion = 0.71, .lapse = 0.083},
              {{"mixed", 0, 0, 1, "0 for separate x and y bases, or 1 for one basis of both"}}),
          [](const Parameters& parameters) {
            return views::model_of("linear-views", views::combine, parameters);
          },
          true};
}
