#include "model/terms/sight.hpp"

#include <algorithm>

#include "model/vision/items.hpp"

namespace yoke::terms {
namespace {

/// The ink of `picture` that `other` lacks.
Picture ink_only_in(const Picture& picture, const Picture& other) {
  Picture result{picture.background, {}};
  for (const Patch& patch : picture.patches) {
    if (std::ranges::contains(other.patches, patch)) continue;
    Patch& left = result.patches.emplace_back(patch);
    for (const Patch& old : other.patches) {
      const Rect both = overlap(patch.rect, old.rect);
      for (int channel = 0; channel < patch.channels() && !both.empty(); ++channel) {
        const float level = picture.background.channel(channel);
        for (int y = both.y; y < both.bottom(); ++y) {
          float* own = left.at(channel, both.x, y);
          const float* theirs = old.at(channel % old.channels(), both.x, y);
          for (int x = 0; x < both.width; ++x) {
            own[x] = level + std::max(0.0F, std::abs(own[x] - level) - std::abs(theirs[x] - level));
          }
        }
      }
    }
  }
  return result;
}

std::optional<Item> box_of(const Picture& ink, const Screen& screen) {
  constexpr Degrees kCoarseCell{0.1};
  const Field field = sample_onset(ink, {}, screen, {}, {kCoarseCell});
  if (field.contrast.size() == 0) return {};
  std::optional<Item> box;
  const float peak = field.contrast.abs().maxCoeff();
  for (const Region& region : find_regions(field.contrast, peak / 4)) {
    const Item item = measure_item(field, region.box, region.cells, peak);
    box = box ? box_round(*box, item) : item;
  }
  return box;
}

Degrees misfit(const Figure& figure, const Item& box) {
  Item own{figure.centre};
  for (int ray = 0; ray < Figure::kRays; ++ray) own = box_round(own, {figure.edge(ray)});
  return length(own.centre - box.centre) + length({own.width - box.width, own.height - box.height});
}

/// The mover is the figure that the first change outlines. Later changes say where it has got to,
/// even while it crosses other lines.
void follow(const Interval& interval, Sight& sight) {
  constexpr Seconds kPatience{2};  // For a movie that has no end.
  const Frames frames = interval.frames.value_or(sight.screen.frames(kPatience));
  sight.duration = sight.screen.duration(frames);
  std::shared_ptr<const Picture> before = sight.picture;
  std::optional<Item> start;
  for (int glimpse = 1; glimpse < Sight::kGlimpses; ++glimpse) {
    auto frame =
        interval.film(Frames{std::max(0, frames.value - 1) * glimpse / (Sight::kGlimpses - 1)});
    if (!start) {
      sight.change = ink_only_in(*before, *frame);
      start = box_of(sight.change, sight.screen);
    }
    const auto box = box_of(ink_only_in(*frame, *before), sight.screen);
    sight.shifts[glimpse] = start && box ? box->centre - start->centre : sight.shifts[glimpse - 1];
    before = std::move(frame);
  }
  if (!start || sight.figures.empty()) return;
  const auto fit = [&](const Figure& figure) { return misfit(figure, *start); };
  sight.mover = std::ranges::min_element(sight.figures, {}, fit) - sight.figures.begin();
}

}  // namespace

Figure Sight::figure_at(std::size_t index, int glimpse) const {
  Figure figure = figures[index];
  if (index == mover) figure.centre = figure.centre + shifts[glimpse];
  return figure;
}

std::optional<Sight> see(const Presentation& presentation) {
  const auto timed = std::ranges::find_if(presentation.intervals, &Interval::timed);
  if (timed == presentation.intervals.end()) return {};
  Sight sight{presentation.screen, presentation.fixation, timed->film({})};
  sight.figures = find_figures(*sight.picture, sight.screen);
  if (timed->moving) follow(*timed, sight);
  return sight;
}

}  // namespace yoke::terms
