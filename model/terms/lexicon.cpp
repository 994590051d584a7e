#include "model/terms/lexicon.hpp"

#include <Eigen/Cholesky>
#include <set>

namespace yoke::terms {
namespace {

/// Minimises the weighted cross-entropy. Each step is scaled by a bound on its curvature (Böhning &
/// Lindsay 1988), which needs no learning rate.
Eigen::VectorXf descend(const Eigen::MatrixXf& inputs, const Eigen::ArrayXf& targets,
                        const Eigen::ArrayXf& weights, Eigen::MatrixXf scatter, float decay) {
  constexpr int kSteps = 60;
  scatter /= 4;
  scatter.diagonal().array() += decay;
  const Eigen::LLT<Eigen::MatrixXf> curvature(scatter);
  Eigen::VectorXf found = Eigen::VectorXf::Zero(inputs.rows());
  Eigen::VectorXf ahead = found;
  for (int step = 0; step < kSteps; ++step) {
    const Eigen::ArrayXf net = inputs.transpose() * ahead;
    const Eigen::VectorXf errors = weights * (1 / (1 + (-net.max(-40)).exp()) - targets);
    const Eigen::VectorXf next = ahead - curvature.solve(inputs * errors + decay * ahead);
    ahead = next + (next - found) * (static_cast<float>(step) / static_cast<float>(step + 3));
    found = next;
  }
  return found;
}

}  // namespace

void Lexicon::learn(const std::vector<Use>& uses, Learning learning) {
  constexpr float kConstant = 10;  // The bias's input; a large one escapes the decay.
  if (uses.empty()) return;
  const Eigen::Index size = uses[0].pattern.size();
  const Eigen::Index count = std::ssize(uses);
  Eigen::MatrixXf inputs = Eigen::MatrixXf::Constant(size + 1, count, kConstant);
  std::set<std::string> lexemes;
  for (Eigen::Index i = 0; i < count; ++i) {
    inputs.col(i).head(size) = uses[i].pattern;
    lexemes.insert(uses[i].lexeme);
  }
  const Eigen::VectorXf mean = inputs.topRows(size).rowwise().mean();
  inputs.topRows(size).colwise() -= mean;
  const Eigen::MatrixXf scatter = inputs * inputs.transpose();
  const auto against = static_cast<float>(learning.against);
  for (const std::string& lexeme : lexemes) {
    std::vector<Eigen::Index> own;
    Eigen::ArrayXf targets = Eigen::ArrayXf::Zero(count);
    for (Eigen::Index i = 0; i < count; ++i) {
      if (uses[i].lexeme == lexeme) targets[own.emplace_back(i)] = 1;
    }
    const Eigen::MatrixXf examples = inputs(Eigen::indexing::all, own);
    const Eigen::MatrixXf own_scatter = examples * examples.transpose();
    const Eigen::VectorXf found = descend(inputs, targets, targets.max(against),
                                          against * scatter + (1 - against) * own_scatter,
                                          static_cast<float>(learning.decay) * targets.sum());
    units_[lexeme] = {found.head(size), found[size] * kConstant - found.head(size).dot(mean)};
  }
}

double Lexicon::net_input(const std::string& lexeme, const Eigen::VectorXf& pattern) const {
  const Unit& unit = units_.at(lexeme);
  return unit.weights.dot(pattern) + unit.bias;
}

}  // namespace yoke::terms
