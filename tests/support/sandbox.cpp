#include "tests/support/sandbox.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace reprise::testing {
namespace {

std::string contentOf(const fs::path& file) {
    return fs::exists(file) ? readFile(file) : std::string();
}

class Screen {
public:
    Screen() {
        const std::string kind =
            std::getenv("REPRISE_TEST_SCREEN") ? std::getenv("REPRISE_TEST_SCREEN") : "offscreen";
        if (kind == "offscreen")
            return;
        if (kind == "weston") {
            startWeston({"--backend=headless-backend.so"}, {});
            return;
        }
        server_.emplace(
            Words{"Xvfb", "-displayfd", "1", "-screen", "0", "1700x1000x24", "-nolisten", "tcp", "-noreset"},
            Environment(), "/");
        eventually("Xvfb starts", [&] { return server_->out().ends_with('\n'); });
        variables = {{"DISPLAY", ":" + std::to_string(std::stoi(server_->out()))},
                     {"QT_QPA_PLATFORM", "xcb"},
                     {"QT_QUICK_BACKEND", "software"}};
        if (kind == "openbox")
            startOpenbox({"--config-file", inSource("tests/support/openbox.xml")});
        else if (kind == "stock-openbox")
            startOpenbox({});
        else if (kind == "xfwm4")
            startXfwm();
        else if (kind == "weston-on-x11")
            startWeston({"--backend=x11-backend.so", "--debug"}, {{"DISPLAY", variables.at("DISPLAY")}});
        else
            REQUIRE_MESSAGE(kind == "xvfb", "REPRISE_TEST_SCREEN names no known screen");
    }
    ~Screen() {
        manager_.reset();
        // Politely, so that it removes its socket.
        if (server_ && kill(server_->pid(), SIGTERM) == 0)
            server_->wait();
        std::error_code ignored;
        if (!runtime_.empty())
            fs::remove_all(runtime_, ignored);
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    Environment variables;

private:
    /// It gets an empty home, so that it has the distribution's settings and not the developer's.
    const Child& startManager(const Words& command) {
        runtime_ = makeTemporaryFolder();
        Environment environment = variables;
        for (const char* name : {"HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
            environment[name] = runtime_;
        return manager_.emplace(command, environment, "/");
    }

    void startOpenbox(Words options) {
        options.insert(options.begin(), {"openbox", "--startup", "echo ready"});
        const Child& openbox = startManager(options);
        eventually("openbox starts", [&] { return openbox.out() == Has("ready"); });
    }

    void startXfwm() {
        // It reads its settings from a service on the session bus.
        startManager(
            {"NO_AT_BRIDGE=1", "dbus-run-session", "--", "xfwm4", "--compositor=off", "--sm-client-disable"});
        eventually("xfwm4 starts", [&] {
            Child query({"xprop", "-root", "_NET_SUPPORTING_WM_CHECK"}, variables, "/");
            return query.wait() == 0 && query.out() == Has("window id");
        });
    }

    /// Inside an X server it has that server's pointer and keyboard. Otherwise it has none.
    void startWeston(Words command, Environment display) {
        runtime_ = makeTemporaryFolder();
        command.insert(command.begin(), "weston");
        command.insert(command.end(), {"--use-pixman", "--no-config", "--idle-time=0", "--width=1700",
                                       "--height=1000", "--socket=screen"});
        variables = std::move(display);
        variables["XDG_RUNTIME_DIR"] = runtime_;
        (server_ ? manager_ : server_).emplace(command, variables, "/");
        eventually("Weston starts", [&] { return fs::exists(runtime_ / "screen"); });
        variables.insert({{"WAYLAND_DISPLAY", "screen"},
                          {"QT_QPA_PLATFORM", "wayland"},
                          {"QT_QUICK_BACKEND", "software"}});
    }

    fs::path runtime_;
    std::optional<Child> server_;
    std::optional<Child> manager_;
};

} // namespace

json::object parse(const std::string& text) {
    INFO(text);
    return parseJson(text).as_object();
}

std::string member(const json::object& object, std::string_view key) {
    return object.contains(key) ? compactJson(object.at(key)) : "";
}

void eventually(const std::string& what, const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() +
                          std::chrono::seconds(std::getenv("REPRISE_TEST_PATIENCE")
                                                   ? std::atoi(std::getenv("REPRISE_TEST_PATIENCE"))
                                                   : 30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            FAIL("waited in vain until " << what);
        std::this_thread::sleep_for(3ms);
    }
}

std::string built(const std::string& name) {
    const char* host = name == "reprise" ? std::getenv("REPRISE_TEST_HOST") : nullptr;
    if (const char* apps = std::getenv("REPRISE_TEST_APPS"); apps && fs::exists(fs::path(apps) / name))
        return fs::path(apps) / name;
    return fs::read_symlink("/proc/self/exe").parent_path() / (host ? host : name);
}

std::string otherQt() {
    return std::getenv("REPRISE_TEST_QT") ? std::getenv("REPRISE_TEST_QT") : "";
}

std::string qtTool(const std::string& name) {
    if (otherQt().empty())
        return fs::path(QT_PREFIX) / QT_TOOLS / name;
    const fs::path besideLibraries = fs::path(otherQt()) / "lib/qt6/bin" / name;
    return fs::exists(besideLibraries) ? besideLibraries : fs::path(otherQt()) / "bin" / name;
}

Words systemApp(const std::string& program) {
    return withSystemQt ? Words{program} : Words{"env", "LD_LIBRARY_PATH=" QT_PREFIX "/lib", program};
}

Words orderDesks() {
    return withQuick ? Words{"order-desk", "quick-desk"} : Words{"order-desk"};
}

Words pythonApp(const std::string& script, const Words& arguments) {
    Words command{"/usr/bin/python3", inSource(script)};
    command.insert(command.end(), arguments.begin(), arguments.end());
#ifdef __SANITIZE_ADDRESS__
    // Loaded late, by the probe, the sanitizer would see frees of memory that it never saw allocated.
    command.insert(command.begin(), {"sh", inSource("tests/support/with-asan.sh")});
#endif
    return command;
}

fs::path inSource(const std::string& path) {
    return fs::path(SOURCE_DIR) / path;
}

Child::Child(const Words& command, const Environment& environment, const fs::path& folder,
             const std::string& input)
    : files_(makeTemporaryFolder()) {
    std::ofstream(files_ / "in") << input;
    Words words{
        "env",          "-u", "DISPLAY",        "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM", "-u",
        "REPRISE_PORT", "-u", "XDG_CONFIG_HOME"};
    for (const auto& [name, value] : environment)
        words.push_back(std::string(name).append("=").append(value));
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments;
    for (auto& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const std::array streams{open((files_ / "in").c_str(), O_RDONLY | O_CLOEXEC),
                             open((files_ / "out").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                             open((files_ / "err").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)};
    pid_ = fork();
    if (pid_ == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (int stream = 0; stream < 3; ++stream)
            dup2(streams.at(stream), stream);
        if (chdir(folder.c_str()) == 0)
            execvp(arguments[0], arguments.data());
        _exit(127);
    }
    for (const int stream : streams)
        close(stream);
    REQUIRE(pid_ > 0);
}

Child::~Child() {
    // It is reaped only here, so until now its pid cannot have gone to another process.
    kill(pid_, SIGTERM);
    for (int waited = 0; waited < 1000 && running(); ++waited)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
    fs::remove_all(files_);
}

bool Child::running() {
    siginfo_t info{};
    if (code_ < 0 && waitid(P_PID, pid_, &info, WEXITED | WNOWAIT | WNOHANG) == 0 && info.si_pid != 0)
        code_ = info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
    return code_ < 0;
}

int Child::wait() {
    siginfo_t info{};
    waitid(P_PID, pid_, &info, WEXITED | WNOWAIT);
    running();
    return code_;
}

std::string Child::out() const {
    return contentOf(files_ / "out");
}

std::string Child::err() const {
    return contentOf(files_ / "err");
}

const Environment& screen() {
    static const Screen shared;
    return shared.variables;
}

Sandbox::Sandbox() : folder(makeTemporaryFolder()), environment(screen()) {
    for (const char* name : {"home", "tmp"})
        fs::create_directory(folder / name);
    environment["HOME"] = folder / "home";
    environment["TMPDIR"] = folder / "tmp";
    environment["REPRISE_STATE_DIR"] = folder / "state";
    environment["LC_ALL"] = "C.UTF-8";
    if (!otherQt().empty())
        environment["LD_LIBRARY_PATH"] = otherQt() + "/lib";
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

void Sandbox::write(const std::string& name, const std::string& content) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << content;
}

std::string Sandbox::read(const std::string& name) const {
    return contentOf(folder / name);
}

Finished Sandbox::run(const Words& command, const std::string& input) const {
    Child child(command, environment, folder, input);
    const int code = child.wait();
    return {code, child.out(), child.err()};
}

std::string Sandbox::browse(const std::string& url) const {
    Words browser{"chromium",
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--user-data-dir=" + (folder / "profile").string(),
                  "--dump-dom"};
    if (geteuid() == 0)
        browser.emplace_back("--no-sandbox");
    browser.push_back(url);
    return run(browser).out;
}

Finished Sandbox::reprise(Words arguments, const std::string& input) const {
    arguments.insert(arguments.begin(), built("reprise"));
    return run(arguments, input);
}

} // namespace reprise::testing
