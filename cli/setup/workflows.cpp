#include "cli/setup/workflows.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr const char* imageNote =
    R"(# Set the variable REPRISE_IMAGE of this repository to a container image that has Reprise, what the app needs,
# xvfb, libgl1-mesa-dri, dbus-daemon and tzdata.
)";

constexpr const char* githubWorkflow = R"(name: UI tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  reprise:
    runs-on: ubuntu-latest
    container: ${{ vars.REPRISE_IMAGE }}
    steps:
      - uses: actions/checkout@v4
      @BUILD@
      - run: reprise test --out-dir reprise-out --junit reprise-out/report.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: reprise-report, path: reprise-out, overwrite: true}
)";

constexpr const char* gitlabJob = R"(reprise:
  image: $REPRISE_IMAGE
  script:
    @BUILD@
    - reprise test --out-dir reprise-out --junit reprise-out/report.xml
  artifacts: {when: always, paths: [reprise-out], reports: {junit: reprise-out/report.xml}}
)";

/// The build of an app that lies in a CMake build folder of this project, or else a comment that asks for
/// one.
std::string buildStepFor(const Strings& command, const std::string& stepStart) {
    // Only a name that means nothing to YAML or to the shell goes into the file.
    const auto folder =
        Pattern(R"(^(?:\./)?([A-Za-z0-9_][A-Za-z0-9_.-]*)/)").find(command.empty() ? "" : command.front());
    if (!folder || !fs::exists("CMakeLists.txt") || !fs::exists(fs::path(*folder) / "CMakeCache.txt"))
        return "# Build the app here, unless the image has it.";
    return stepStart + "cmake -S . -B " + *folder + " && cmake --build " + *folder;
}

} // namespace

std::vector<SetupFile> workflowFor(CiService service, const Strings& command) {
    if (service == CiService::Github)
        return {{".github/workflows/reprise.yml",
                 imageNote + replaced(githubWorkflow, "@BUILD@", buildStepFor(command, "- run: "))}};
    constexpr const char* jobFile = ".gitlab/reprise.yml";
    const std::string inclusion = std::string("include:\n  - local: ") + jobFile + "\n";
    const auto amend = [=](const std::string& bytes) {
        if (bytes.find(jobFile) != std::string::npos)
            return Amendment();
        return Amendment{Amendment::Kind::LeaveToUser,
                         "add this to it, and see that it has the stage `test`:\n" + inclusion};
    };
    return {{jobFile, imageNote + replaced(gitlabJob, "@BUILD@", buildStepFor(command, "- "))},
            {".gitlab-ci.yml", inclusion, amend}};
}

} // namespace reprise
