#include "results/store/location.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>

namespace yoke {

namespace fs = std::filesystem;

Location::Location(const fs::path& file)
    : file_(fs::weakly_canonical(fs::absolute(file))), uri_("file:" + file_.string()) {
  for (const char mark : {'%', '?', '#'}) {
    boost::replace_all(uri_, std::string(1, mark), fmt::format("%{:X}", mark));
  }
  const auto writable = [](const fs::path& path) { return access(path.c_str(), W_OK) == 0; };
  if (!exists(file_) || (writable(file_) && writable(file_.parent_path()))) return;
  const fs::file_time_type written = last_write_time(file_);
  if (fs::exists(file_.string() + "-wal")) return;
  frozen_at_ = written;
  uri_ += "?immutable=1";
}

void Location::require_unchanged() const {
  if (!frozen_at_ || last_write_time(file_) == *frozen_at_) return;
  throw std::runtime_error(
      fmt::format("{} changed while it was being read; try again", file_.string()));
}

}  // namespace yoke
