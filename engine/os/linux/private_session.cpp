#include "engine/os/desktop.h"
#include "engine/os/random.h"
#include "engine/os/server_process.h"

#include <sys/ipc.h>
#include <sys/sem.h>
#include <sys/shm.h>

#include <fstream>

namespace reprise {
namespace {

constexpr const char* busVariable = "DBUS_SESSION_BUS_ADDRESS";

/// It names no folder of services, so that the app starts no portal or key ring.
std::string busConfigFor(const std::string& address) {
    return "<busconfig><type>session</type><listen>" + address +
           R"(</listen><auth>EXTERNAL</auth><policy context="default"><allow send_destination="*" eavesdrop="true"/>)"
           R"(<allow eavesdrop="true"/><allow own="*"/></policy></busconfig>)";
}

/// QSharedMemory and QSystemSemaphore make their keys from the inode of a temporary file. A killed app leaves
/// its segment behind, and a later run whose file gets that inode would take it for a running instance.
void removeQtSharedMemory(const fs::path& temporary) {
    std::error_code error;
    for (fs::directory_iterator file(temporary, error); !error && file != fs::directory_iterator();
         file.increment(error)) {
        const key_t key =
            file->path().filename().string().starts_with("qipc_") ? ftok(file->path().c_str(), 'Q') : -1;
        if (key == -1)
            continue;
        shmid_ds status{};
        if (const int segment = shmget(key, 0, 0);
            segment != -1 && shmctl(segment, IPC_STAT, &status) == 0 && status.shm_nattch == 0)
            shmctl(segment, IPC_RMID, nullptr);
        if (const int semaphore = semget(key, 0, 0); semaphore != -1)
            semctl(semaphore, 0, IPC_RMID);
    }
}

void linkEntries(const fs::path& from, const fs::path& into) {
    std::error_code error;
    for (fs::directory_iterator entry(from, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        if (std::error_code ignored; entry->path().extension() != ".lock")
            fs::create_symlink(entry->path(), into / entry->path().filename(), ignored);
}

} // namespace

void dropDesktopLook(Environment& environment) {
    for (const char* name :
         {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_QUICK_CONTROLS_STYLE", "QT_IM_MODULE",
          "QT_IM_MODULES", "XMODIFIERS", "GTK_IM_MODULE", "GTK_THEME", "XDG_CURRENT_DESKTOP",
          "XDG_SESSION_DESKTOP", "DESKTOP_SESSION", "KDE_FULL_SESSION", "KDE_SESSION_VERSION",
          "GNOME_DESKTOP_SESSION_ID", "SESSION_MANAGER"})
        environment.erase(name);
}

PrivateSession::PrivateSession(Environment& environment, const fs::path& root, Desktop desktop)
    : temporary_(environment["TMPDIR"]) {
    const fs::path runtime = makePrivateFolder(root / "runtime");
    const fs::path ofDesktop = std::exchange(environment["XDG_RUNTIME_DIR"], runtime);
    if (const auto wayland = environment.find("WAYLAND_DISPLAY");
        wayland != environment.end() && !wayland->second.empty())
        wayland->second = ofDesktop / wayland->second;
    if (desktop == Desktop::Shared && ofDesktop.is_absolute())
        linkEntries(ofDesktop, runtime);

    // D-Bus does not follow a link to its usual socket, so the address says where the desktop's is.
    if (std::error_code error; desktop == Desktop::Shared && fs::is_socket(runtime / "bus", error))
        environment.emplace(busVariable, "unix:path=" + (ofDesktop / "bus").string());
    if (desktop == Desktop::Hidden || !environment.contains(busVariable))
        environment[busVariable] = startBus(root);
}

/// Without dbus-daemon nothing listens at the address, so the app has no bus, and not the desktop's.
std::string PrivateSession::startBus(const fs::path& root) {
    std::string address = "unix:abstract=reprise-" + randomHex(8);
    const fs::path config = root / "bus.conf";
    std::ofstream(config) << busConfigFor(address);
    const ProcessOptions daemon{.command = {"dbus-daemon", "--nofork", "--nosyslog", "--print-address",
                                            "--config-file=" + config.string()},
                                .environment = environmentWithoutSecrets(),
                                .lifetime = ProcessOptions::Lifetime::OwnedWithDescendants};
    try {
        bus_ = std::make_unique<ServerProcess>(daemon, Pattern("guid="));
        bus_->awaitReady(std::chrono::seconds(10));
    } catch (const std::system_error&) {
        bus_.reset();
    }
    return address;
}

PrivateSession::~PrivateSession() {
    removeQtSharedMemory(temporary_);
}

} // namespace reprise
