// Loaded with LD_PRELOAD, it adds a byte to the file "textures" whenever one is given storage.
#include <GL/gl.h>
#include <dlfcn.h>

#include <fstream>

extern "C" void glTexImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width,
                             GLsizei height, GLint border, GLenum format, GLenum type,
                             const GLvoid* pixels) {
  std::ofstream("textures", std::ios::app) << '.';
  reinterpret_cast<decltype(&glTexImage2D)>(dlsym(RTLD_NEXT, __func__))(
      target, level, internalFormat, width, height, border, format, type, pixels);
}
