pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET pangocairo)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

add_library(yoke_stimuli
  canvas.cpp coverage.cpp encoding.cpp error.cpp figures.cpp file.cpp fit.cpp gabor.cpp hash.cpp
  picture.cpp png.cpp render.cpp screen.cpp sloan.cpp text.cpp wire.cpp)
target_link_libraries(yoke_stimuli PUBLIC fmt::fmt PRIVATE PkgConfig::TEXT PkgConfig::XXHASH)
