#include "stimuli/file.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "stimuli/error.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {

namespace fs = std::filesystem;

std::string read_bytes(const fs::path& file, std::size_t limit_mb) {
  const auto require_room = [&](std::uintmax_t size) {
    if (size > limit_mb << 20) {
      throw BadInput("{} is over the limit of {} MB", file.string(), limit_mb);
    }
  };
  std::ifstream stream(file, std::ios::binary);
  std::string text;
  if (stream && fs::is_regular_file(file)) {
    require_room(fs::file_size(file));
    text.reserve(fs::file_size(file));
  }
  std::array<char, 65536> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    require_room(text.append(block.data(), stream.gcount()).size());
  }
  if (!stream.eof()) throw BadInput("cannot read {}: {}", file.string(), std::strerror(errno));

  return text;
}

std::string read_text(const fs::path& file, std::size_t limit_mb) {
  std::string text = read_bytes(file, limit_mb);
  if (const auto fault = first_invalid_byte(text)) {
    throw BadInput("{}:{}: this is not UTF-8 text; save it as UTF-8 (in Excel: CSV UTF-8)",
                   file.string(), 1 + std::count(text.data(), text.data() + *fault, '\n'));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void require_replaceable(const fs::path& file, std::string_view sign) {
  if (!is_regular_file(file) || is_empty(file)) return;
  std::string start(256, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start.contains(sign)) return;
  throw BadInput("that would overwrite {}, which this command did not write; give another name",
                 file.string());
}

void require_absent(const fs::path& file) {
  if (fs::exists(file)) {
    throw BadInput("{} exists already; give another name, or delete it first", file.string());
  }
}

void write_file(const fs::path& file, std::string_view bytes) {
  std::ofstream stream(file, std::ios::binary);
  if (!stream) throw BadInput("cannot write {}: {}", file.string(), std::strerror(errno));
  if (!(stream << bytes).flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
}

void replace_whole(const fs::path& out, const Drafting& write) {
  fs::path target = fs::weakly_canonical(fs::absolute(out));
  if (!target.has_filename()) target = target.parent_path();
  std::error_code error;
  fs::create_directories(target.parent_path(), error);
  if (access(target.parent_path().c_str(), W_OK | X_OK) != 0) {
    throw BadInput("cannot write {}: {}", out.string(), std::strerror(errno));
  }
  const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());
  try {
    write(draft);
    if (fs::is_directory(target) && !fs::is_directory(draft)) {
      throw BadInput("{} is a folder; give the name of a file", out.string());
    }
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
  } catch (...) {
    fs::remove_all(draft, error);
    throw;
  }
}

void publish(const fs::path& out, const Drafting& write) {
  if (!fs::is_directory(out) || !fs::is_empty(out)) require_absent(out);
  replace_whole(out, write);
}

}  // namespace yoke
