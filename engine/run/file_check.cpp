#include "engine/run/file_check.h"

#include "formats/refusal.h"
#include "formats/steps/text_check.h"
#include "formats/text.h"
#include "formats/wire.h"

#include <thread>

namespace reprise {
namespace {

json::object unmet(const std::string& message, json::value expected, json::value actual) {
    json::object failure = wire::failure("EXPECTATION", message);
    failure["expected"] = std::move(expected);
    failure["actual"] = std::move(actual);
    return failure;
}

json::object lookOnce(const json::object& check, const fs::path& file) {
    const std::string name = "the file " + inQuotes(file.string());
    std::error_code error;
    const bool exists = fs::exists(file, error);
    if (!exists && flagAt(check, "shown", true)) {
        std::vector<std::string> neighbours;
        for (fs::directory_iterator each(file.parent_path(), error);
             !error && each != fs::directory_iterator() && neighbours.size() < 10; each.increment(error))
            neighbours.push_back(validUtf8(each->path().filename().string()));
        return wire::failure(
            "NOT_FOUND", name + " does not exist",
            {"its folder holds: " + (neighbours.empty() ? "nothing" : joined(neighbours, ", "))});
    }
    if (exists && !flagAt(check, "shown", true))
        return unmet("expected " + name + " not to exist, but it does", false, true);
    if (checksText(check)) {
        const std::string content = validUtf8(readFile(file));
        if (const auto wanted = unmetText(check, content))
            return unmet("expected " + name + " to " + wanted->words, check.at(wanted->field),
                         json::value(clipped(content, 2000)));
    }
    return {{"passed", true}};
}

} // namespace

json::object checkFile(const json::object& check, const fs::path& runDir, const fs::path& secretsFile,
                       std::chrono::milliseconds timeout, const Cancelled& cancelled) {
    const fs::path file = runDir / textAt(check, "file");
    const auto deadline = wire::Clock::now() + timeout;
    for (std::chrono::milliseconds pause{1};; pause = std::min(2 * pause, std::chrono::milliseconds(25))) {
        if (!isInside(file, runDir))
            throw badInput("a check reads only files under ${run.dir}, which is " + runDir.string() + ".");
        if (std::error_code error; fs::equivalent(file, secretsFile, error))
            throw badInput("a check never reads the file of secrets.");
        json::object result = lookOnce(check, file);
        if (flagAt(result, "passed") || wire::Clock::now() >= deadline)
            return result;
        if (cancelled && cancelled())
            return wire::failure("CANCELLED", "the caller gave up");
        std::this_thread::sleep_for(pause);
    }
}

} // namespace reprise
