#include "stimuli/canvas.hpp"

#include <algorithm>

namespace yoke {
namespace {

void copy_patch(const Patch& from, Patch& to, int right, int down) {
  for (int channel = 0; channel < to.channels(); ++channel) {
    const int source = std::min(channel, from.channels() - 1);
    for (int y = from.rect.y; y < from.rect.bottom(); ++y) {
      std::copy_n(from.at(source, from.rect.x, y), from.rect.width,
                  to.at(channel, from.rect.x + right, y + down));
    }
  }
}

}  // namespace

Patch& Canvas::patch_over(Rect rect, bool colour) {
  std::vector<Patch>& patches = picture_.patches;
  const auto touched = [&] {
    return std::ranges::find_if(patches,
                                [&](const Patch& p) { return !overlap(p.rect, rect).empty(); });
  };
  std::vector<Patch> merged;
  for (auto found = touched(); found != patches.end(); found = touched()) {
    colour = colour || found->channels() == 3;
    rect = enclose(rect, found->rect);
    if (merged.empty() && rect == found->rect && colour == (found->channels() == 3)) return *found;
    merged.push_back(std::move(*found));
    patches.erase(found);
  }

  const int channels = colour || !picture_.background.is_grey() ? 3 : 1;
  Patch& patch = patches.emplace_back(Patch{rect, {}});
  patch.light.reserve(rect.area() * channels);
  for (int channel = 0; channel < channels; ++channel) {
    patch.light.insert(patch.light.end(), rect.area(), picture_.background.channel(channel));
  }
  for (const Patch& old : merged) copy_patch(old, patch, 0, 0);
  return patch;
}

void Canvas::paint(const Mask& mask, Light light) {
  const Rect rect = mask.rect;
  if (rect.empty()) return;
  Patch& patch = patch_over(rect, !light.is_grey());
  for (int channel = 0; channel < patch.channels(); ++channel) {
    const float ink = light.channel(channel);
    const float* coverage = mask.coverage.data();
    for (int y = rect.y; y < rect.bottom(); ++y, coverage += rect.width) {
      float* row = patch.at(channel, rect.x, y);
      for (int x = 0; x < rect.width; ++x) row[x] = row[x] * (1 - coverage[x]) + ink * coverage[x];
    }
  }
}

void Canvas::paste(const Picture& picture, int right, int down) {
  for (const Patch& patch : picture.patches) {
    const Rect moved{patch.rect.x + right, patch.rect.y + down, patch.rect.width,
                     patch.rect.height};
    copy_patch(patch, patch_over(moved, patch.channels() == 3), right, down);
  }
}

}  // namespace yoke
