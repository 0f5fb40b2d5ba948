#include "engine/tools/test_source.h"

#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"

namespace reprise {

events::Loaded loadTest(const TestSource& source, const Workspace& workspace, Actor author) {
    if (std::ranges::count(
            std::array{source.name.has_value(), source.path.has_value(), source.test.has_value()}, true) != 1)
        throw badInput("give one of 'name', 'path' and 'test'.");
    if (source.test) {
        Test test = readTest(*source.test);
        for (Entry& entry : test.entries.edit())
            entry.author = author;
        return {{}, {}, std::move(test)};
    }
    if (source.path)
        return loadTestFile(workspace.projectFolder / *source.path, author);
    const std::string name = source.name.value_or("");
    if (const auto listed = jsonFileNamed(workspace.testsFolder, name))
        return loadTestFile(*listed, author);
    const fs::path file = testFileFor(workspace.testsFolder, name);
    if (!fs::exists(file))
        throw badInput(workspace.testsFolder.string() + " has no test " + inQuotes(name) + ". " +
                       suggestion(name, testNamesIn(workspace.testsFolder)));
    return loadTestFile(file, author);
}

} // namespace reprise
