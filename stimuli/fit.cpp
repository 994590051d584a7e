#include "stimuli/fit.hpp"

#include <algorithm>

#include "stimuli/drawing.hpp"
#include "stimuli/figures.hpp"
#include "stimuli/photo.hpp"
#include "stimuli/strokes.hpp"
#include "stimuli/text.hpp"

namespace yoke {
namespace {

/// Sizes in pixels are proportional to the viewing distance, so each limit is a plain ratio.
struct Gauge {
  const Screen& screen;
  Light background;

  ViewingRange operator()(const Shape& shape) const {
    ViewingRange range{screen.distance / (shape.stroke.value * screen.pixels_per_degree())};
    // A point that is no farther out either way than one already measured cannot limit the range.
    Point limiting;
    for (const Outline& outline : shape.outlines) {
      for (const Point point : outline) {
        const Point out{Degrees{std::abs(point.x.value)}, Degrees{std::abs(point.y.value)}};
        if (out.x <= limiting.x && out.y <= limiting.y) continue;
        const auto [x, y] = screen.to_pixels(point);
        const double filled = std::max(std::abs(2 * x.value / screen.width_px - 1),
                                       std::abs(2 * y.value / screen.height_px - 1));
        if (screen.distance / filled > range.farthest) continue;
        range.farthest = screen.distance / filled;
        limiting = out;
      }
    }
    return range;
  }

  ViewingRange operator()(const Glide& glide) const {
    ViewingRange range;
    const auto legs = std::ssize(glide.path) - 1;
    for (int i = 0; i <= legs; ++i) {
      range.narrow_to((*this)(shape_at(glide, glide.duration * i / legs)));
    }
    return range;
  }

  ViewingRange operator()(const Gabor& gabor) const {
    Shape square = rectangle(gabor.centre, gabor.size, gabor.size, {});
    square.stroke = std::min(gabor.period / 2, gabor.sigma * 2);
    ViewingRange range = (*this)(square);
    const float brightest = std::max({background.red, background.green, background.blue});
    range.too_bright = brightest * (1 + gabor.contrast) > 1 + 1e-6;
    return range;
  }

  ViewingRange operator()(const Wire& wire) const {
    double reach = 0;
    for (const auto& [x, y, z] : wire.vertices) {
      reach = std::max(reach, std::hypot(x.value, y.value, z.value));
    }
    Shape swept = disc(wire.centre, Degrees{2 * reach} + wire.stroke, {});
    swept.stroke = wire.stroke;
    return (*this)(swept);
  }

  ViewingRange operator()(const Solid& solid) const {
    if (const auto* tube = std::get_if<Tube>(&solid.form)) {
      return (*this)(Wire{solid.centre, tube->vertices, tube->stroke});
    }
    return (*this)(disc(solid.centre, std::get<Blob>(solid.form).size, {}));
  }

  ViewingRange operator()(const Drawing& drawing) const {
    constexpr double kFewestPixels = 32;  // Its strokes are unknown, so its size stands for them.
    return (*this)(Shape{{drawing_box(drawing)}, {}, drawing.size / kFewestPixels});
  }

  ViewingRange operator()(const Photo& photo) const {
    const Point sides = photo_sides(photo);
    return (*this)(rectangle(photo.centre, sides.x, sides.y, {}));
  }

  ViewingRange operator()(const Noise& noise) const {
    Shape square = rectangle(noise.centre, noise.size, noise.size, {});
    square.stroke = noise.grain;
    return (*this)(square);
  }

  ViewingRange operator()(const Text& text) const {
    constexpr double kFewestPixels = 7;  // In an em; fewer cannot be read.
    require_glyphs(text.text, text.font);
    const Point sides = text_sides(text, screen);
    Shape box = rectangle(text.centre, sides.x, sides.y, {});
    box.stroke = text.size / kFewestPixels;
    return (*this)(box);
  }
};

}  // namespace

void ViewingRange::narrow_to(const ViewingRange& other) {
  nearest = std::max(nearest, other.nearest);
  farthest = std::min(farthest, other.farthest);
  too_bright = too_bright || other.too_bright;
}

ViewingRange viewing_range(const Scene& scene, const Screen& screen) {
  ViewingRange range;
  for (const Element& element : scene.elements) {
    range.narrow_to(std::visit(Gauge{screen, scene.background}, element));
  }
  return range;
}

}  // namespace yoke
