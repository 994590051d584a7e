// Reads:    nothing
// Answers:  any choice, each option equally often
// Keeps:    nothing between trials
#include "model/guess/guess.hpp"

#include "stimuli/random.hpp"

namespace yoke {
namespace {

class Guesser : public Observer {
 public:
  explicit Guesser(Hash seed) : random_(seed) {}

  void study(const Briefing& briefing) override { options_ = briefing.question.options; }

  Response respond(const Presentation& /*presentation*/) override {
    return {.answer = options_[random_.below(options_.size())]};
  }

 private:
  Random random_;
  std::vector<std::string> options_;
};

class Guess : public Model {
 public:
  std::unique_ptr<Observer> observer(Hash seed) override { return std::make_unique<Guesser>(seed); }
};

}  // namespace

ModelSheet guess_sheet() {
  return {"guess", "Answers at chance", {}, [](const Parameters&) -> std::unique_ptr<Model> {
            return std::make_unique<Guess>();
          }};
}

}  // namespace yoke
