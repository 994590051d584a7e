#include "tests/rig/cluster.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "tests/rig/lab.hpp"

namespace yoke::rig {
namespace {

std::array<int, 2> two_free_ports() {
  std::array<int, 2> ports{};
  const std::array sockets{socket(AF_INET, SOCK_STREAM, 0), socket(AF_INET, SOCK_STREAM, 0)};
  for (int i = 0; i < 2; ++i) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(sockets[i], generic, size) == 0 && getsockname(sockets[i], generic, &size) == 0) {
      ports[i] = ntohs(address.sin_port);
    }
  }
  for (const int open : sockets) close(open);
  return ports;
}

constexpr const char* kConfiguration = R"(ClusterName=yoke
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={2}
SlurmdPort={3}
SlurmUser={1}
SlurmdUser={1}
AuthInfo=socket={0}/munge.socket
StateSaveLocation={0}
SlurmdSpoolDir={0}
SlurmctldPidFile={0}/slurmctld.pid
SlurmdPidFile={0}/slurmd.pid
PlugStackConfig={0}/plugstack.conf
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
MessageTimeout=60
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES
)";

}  // namespace

Cluster::Cluster() : ports_(two_free_ports()) {
  const std::string folder = state_.path();
  environment_ = {fmt::format(
      "SLURM_CONF={}",
      state_.write("slurm.conf", fmt::format(kConfiguration, folder, getpwuid(geteuid())->pw_name,
                                             ports_[0], ports_[1])))};
  std::string key(64, '\0');
  std::random_device entropy;
  std::ranges::generate(key, [&] { return static_cast<char>(entropy()); });
  std::filesystem::permissions(state_.write("munge.key", key), std::filesystem::perms::owner_read);
  // --force, since munged expects a folder that every user can enter.
  daemons_.emplace_front(
      Words{"/usr/sbin/munged", "--foreground", "--force", "--key-file=" + folder + "/munge.key",
            "--socket=" + folder + "/munge.socket", "--pid-file=" + folder + "/munge.pid",
            "--seed-file=" + folder + "/munge.seed"},
      folder);
  eventually([&] { return std::filesystem::exists(state_ / "munge.socket"); });
  const Words confined = environment_ + preload("loopback_only");
  daemons_.emplace_front(Words{"/usr/sbin/slurmctld", "-D"}, folder, confined);
  eventually([&] { return !listening().empty(); });
  daemons_.emplace_front(Words{"/usr/sbin/slurmd", "-D", "-N", "localhost"}, folder, confined);
  if (eventually([&] { return listening().size() == 2; })) return;
  std::string logs;
  for (const Process& daemon : daemons_) logs += daemon.errors();
  throw std::runtime_error(fmt::format("Slurm did not start:\n{}", logs));
}

Cluster::~Cluster() {
  run({"scancel", "--partition=all"}, state_);
  drains_to(0);
  for (Process& daemon : daemons_) {
    daemon.signal(SIGTERM);
    daemon.wait(Seconds{3});
  }
}

Exit Cluster::run(const Words& command, const Folder& folder) const {
  return Process(command, folder.path(), environment_).wait();
}

bool Cluster::drains_to(int tasks) const {
  return eventually(
      [&] {
        std::this_thread::sleep_for(Milliseconds{200});
        const Exit queue = run({"squeue", "--noheader", "--array"}, state_);
        return queue.status == 0 && std::ranges::count(queue.out, '\n') == tasks;
      },
      Seconds{180});
}

Words Cluster::listening() const {
  Words addresses;
  std::ifstream table("/proc/net/tcp");
  for (std::string line; std::getline(table, line);) {
    for (const int port : ports_) {
      const std::size_t at = line.find(fmt::format(":{:04X} 00000000:0000 0A", port));
      if (at != std::string::npos) addresses.push_back(line.substr(at - 8, 8));
    }
  }
  return addresses;
}

}  // namespace yoke::rig
