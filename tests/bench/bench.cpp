#include "tests/bench/bench.h"

#include <fstream>
#include <iomanip>
#include <iostream>

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reprise::testing {
namespace {

std::string offscreen() {
    return "QT_QPA_PLATFORM=offscreen:configfile=" + built("../lib/reprise/offscreen.json");
}

std::vector<char*> pointersTo(Words& words) {
    std::vector<char*> pointers;
    for (auto& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

double microsecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

std::vector<double> mediansOf(int rounds, const std::vector<std::function<void()>>& works) {
    constexpr int inARow = 10;
    std::vector<std::vector<double>> times(works.size());
    for (int round = 0; round < rounds; round += inARow)
        for (std::size_t at = 0; at < works.size(); ++at)
            for (int again = 0; again < inARow; ++again)
                times[at].push_back(microsecondsOf(works[at]));
    std::vector<double> medians;
    std::ranges::transform(times, std::back_inserter(medians), medianOf);
    return medians;
}

void report(const std::string& what, double figure, const std::string& baselineName, double baseline,
            double target, const std::string& unit) {
    std::cout << std::fixed << std::setprecision(0) << (figure <= target * baseline ? "met     " : "MISSED  ")
              << what << ": " << figure << " " << unit << "; " << baselineName << ": " << baseline << " "
              << unit << "; ratio " << std::setprecision(2) << figure / baseline << ", target " << target
              << std::endl;
    CHECK_MESSAGE(figure <= target * baseline, what);
}

double microsecondsToAnswer(const Sandbox& box, Words command,
                            const std::function<void(const std::string&)>& then) {
    Words variables{offscreen(), "PATH=/usr/bin:/bin"};
    for (const auto& [name, value] : box.environment)
        variables.push_back(std::string(name).append("=").append(value));
    std::array<int, 2> output{};
    REQUIRE(pipe2(output.data(), O_CLOEXEC) == 0);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

    int pid = 0;
    const double time = microsecondsOf([&] {
        REQUIRE(posix_spawn(&pid, command[0].c_str(), &files, nullptr, pointersTo(command).data(),
                            pointersTo(variables).data()) == 0);
        close(output[1]);
        std::string text;
        std::array<char, 4096> bytes{};
        for (ssize_t count = 1; count > 0 && (!then || !text.ends_with('\n'));) {
            count = read(output[0], bytes.data(), bytes.size());
            text.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        }
        if (then)
            then(text);
    });
    if (then)
        kill(pid, SIGTERM);
    int status = 0;
    waitpid(pid, &status, 0);
    REQUIRE((then || status == 0));
    close(output[0]);
    posix_spawn_file_actions_destroy(&files);
    return time;
}

double peakMemoryOf(Child& program) {
    siginfo_t info{};
    rusage usage{};
    // Only the system call tells the usage and also leaves the process for its owner to wait for.
    REQUIRE(syscall(SYS_waitid, P_PID, program.pid(), &info, WEXITED | WNOWAIT, &usage) == 0);
    return static_cast<double>(usage.ru_maxrss);
}

double statusOf(int pid, const std::string& field) {
    double sum = 0;
    for (const auto& thread : fs::directory_iterator("/proc/" + std::to_string(pid) + "/task")) {
        std::ifstream status(thread.path() / "status");
        for (std::string word; status >> word;)
            if (double value = 0; word == field + ":" && status >> value)
                sum = field == "VmRSS" ? value : sum + value;
    }
    return sum;
}

Words benchApp(int widgets, int rows) {
    return {built("bench-app"), std::to_string(widgets), std::to_string(rows)};
}

Words benchScene(int buttons) {
    return {built("bench-scene"), std::to_string(buttons)};
}

double baselineOf(const Sandbox& box, Words app, const std::string& mode) {
    app.insert(app.begin(), {"env", offscreen()});
    app.push_back(mode);
    return std::stod(box.run(app).out);
}

} // namespace reprise::testing
