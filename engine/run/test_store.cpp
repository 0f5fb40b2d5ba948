#include "engine/run/test_store.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/files/domain_step.h"
#include "formats/files/step_list.h"
#include "formats/files/test_file.h"
#include "formats/reports/cpp/test_source.h"
#include "formats/reports/python/test_source.h"

#include <boost/crc.hpp>

namespace reprise {

Test testOfRecording(const Recording& recording, const std::string& description) {
    if (recording.entries.empty())
        throw badInput("the recording has no steps to export. Drive the app first; `reprise log list` shows "
                       "earlier recordings.");
    Test test{recording.origin.header, recording.entries};
    if (!description.empty())
        test.header.description = description;
    test.header.version = testFileVersion;
    std::ranges::copy(patternsToAllow(recording), std::back_inserter(test.header.allow));
    return test;
}

AppConfig rebased(AppConfig app, const fs::path& from, const fs::path& to, const fs::path& project) {
    const auto rebase = [&](std::string& path) {
        const fs::path whole = (from / path).lexically_normal();
        if (fs::path(path).is_absolute() && !isInside(whole, project))
            return;
        const fs::path way =
            (fs::weakly_canonical(whole.parent_path()) / whole.filename()).lexically_relative(to);
        if (isInside(whole.parent_path(), project))
            path = (way.has_parent_path() ? way : "." / way).string();
        else
            path = whole.string();
    };
    std::error_code error;
    for (auto& word : app.command) {
        // A program with no folder in its name is looked for on PATH.
        const bool isProgram = &word == app.command.data();
        if (isProgram ? fs::path(word).has_parent_path() : fs::is_regular_file(from / word, error))
            rebase(word);
    }
    if (app.files)
        rebase(*app.files);
    if (app.home)
        rebase(*app.home);
    for (auto& plugin : app.plugins)
        if (fs::exists(from / plugin, error))
            rebase(plugin);
    return app;
}

std::string digestOf(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return std::to_string(bytes.size()) + ":" + std::to_string(crc.checksum());
}

fs::path withExtension(const std::string& name, const std::string& extension) {
    return name.ends_with(extension) ? name : name + extension;
}

std::string nameInFolder(const fs::path& file, const fs::path& folder) {
    return validUtf8(file.lexically_relative(folder).replace_extension().string());
}

fs::path fileNamed(const fs::path& folder, const std::string& name, const std::string& extension,
                   const std::string& what) {
    const fs::path relative = withExtension(name, extension);
    const bool odd =
        std::ranges::any_of(name, [](unsigned char byte) { return byte < ' ' || byte == '\\'; }) ||
        std::ranges::any_of(relative, [](const fs::path& part) {
            return part.string().starts_with('.') || part.string().size() > 200;
        });
    if (odd || relative.is_absolute() || !isInside(folder / relative, folder))
        throw badInput(inQuotes(clipped(name, 80)) + " cannot be " + what +
                       R"(. Use one such as "checkout" or "orders/refund"; )" + "it must stay inside " +
                       folder.string() + ".");
    return fs::weakly_canonical(fs::absolute(folder / relative));
}

fs::path testFileFor(const fs::path& testsFolder, const std::string& name) {
    return fileNamed(testsFolder, name, jsonExtension, "a test's name");
}

fs::path testsFolderOf(const fs::path& file) {
    fs::path own = fs::absolute(file).lexically_normal().parent_path();
    std::error_code error;
    for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == defaultTestsFolderName ||
            fs::is_directory(folder / domainStepsFolderName, error) ||
            fs::is_directory(folder / picturesFolderName, error))
            return folder;
        if (folder == fs::current_path())
            break;
    }
    return own;
}

events::Loaded loadTestFile(const fs::path& file, Actor author) {
    if (std::error_code error; fs::is_symlink(file, error) && !fs::exists(file, error))
        throw badInput(file.string() + " is a link that leads nowhere. Mend it, or delete it.");
    const std::string bytes = readFile(file);
    events::Loaded loaded{fs::weakly_canonical(fs::absolute(file)).string(), digestOf(bytes),
                          readTestFile(bytes, file.string())};
    for (auto& entry : loaded.test.entries.edit())
        entry.author = author;
    return loaded;
}

bool isDomainStepFile(const fs::path& file) {
    const fs::path folder = fs::absolute(file).parent_path();
    std::error_code error;
    return std::ranges::find(folder, domainStepsFolderName) != folder.end() &&
           fs::is_regular_file(file, error) && holdsDomainStep(readFile(file));
}

std::vector<fs::path> testFilesIn(const fs::path& folder) {
    std::vector<fs::path> files = jsonFilesIn(folder);
    std::erase_if(files, isDomainStepFile);
    // The folders that tests copy their data from may hold JSON that is no test.
    std::vector<fs::path> dataFolders;
    for (const auto& file : files) {
        try {
            const AppConfig app = readTestFile(readFile(file), {}).header.app;
            for (const std::string& data : {app.files.value_or(""), app.home.value_or("")})
                if (!data.empty() && !isInside(file, file.parent_path() / data))
                    dataFolders.push_back(file.parent_path() / data);
        } catch (const Refusal&) {
            // Whoever runs the file reports it.
        }
    }
    std::erase_if(files, [&](const fs::path& file) {
        return std::ranges::any_of(dataFolders, [&](const fs::path& data) {
            return !isInside(folder, data) && isInside(file, data);
        });
    });
    return files;
}

std::vector<std::string> testNamesIn(const fs::path& folder) {
    std::vector<std::string> names;
    for (const auto& file : testFilesIn(folder))
        names.push_back(nameInFolder(file, folder));
    return names;
}

events::Exported exportRecording(const Recording& recording, const fs::path& testsFolder,
                                 const std::string& name, const std::string& description) {
    const fs::path file = testFileFor(testsFolder, name);
    // A test may have had that name since before projects had a file.
    if (!recording.files.contains(file.string()))
        requireNotProjectFile(file);
    Test test = testOfRecording(recording, description);
    if (recording.origin.file != file.string() || !test.header.name)
        test.header.name = withExtension(name, jsonExtension).replace_extension().string();
    const bool besideItsSource =
        !recording.origin.file.empty() && recording.origin.folder == file.parent_path().string();
    if (!besideItsSource)
        test.header.app =
            rebased(test.header.app, recording.origin.folder, file.parent_path(), recording.projectFolder);
    const std::string bytes = writeTestFile(test);
    if (test.entries.size() > mostStepsInFile || bytes.size() > largestFile)
        throw badInput(std::string("a test file may hold ") + mostStepsInFileText + " and " +
                       largestFileText +
                       ". Export an earlier revision with `reprise export --at`, or delete steps.");
    if (!writeAtomically(file, bytes, Existing::Keep)) {
        const auto own = recording.files.find(file.string());
        if (own == recording.files.end())
            throw badInput(file.string() +
                           " exists, and this recording did not come from it. Choose another name.");
        if (own->second != digestOf(readFile(file)))
            throw conflict(
                file.string() +
                " was changed after this recording last saw it. Choose another name, or load it again.");
        // A run is logged with only its own case.
        if (!test.header.cases.empty() && own->first == recording.origin.file &&
            readTestFile(readFile(file), file.string()).header.cases.size() > test.header.cases.size())
            throw conflict(file.string() + " has cases that this recording lacks, and they would be lost. "
                                           "Choose another name, or load the file.");
        writeAtomically(file, bytes, Existing::Replace);
    }
    return {file.string(), digestOf(bytes)};
}

fs::path exportRecordingAsCpp(const Recording& recording, const fs::path& testsFolder,
                              const std::string& name, const std::string& description) {
    fs::path file = fileNamed(testsFolder, name, cppExtension, "a test's name");
    Test test = testOfRecording(recording, description);
    test.header.name = file.stem().string();

    test.header.app =
        rebased(test.header.app, recording.origin.folder, recording.projectFolder, recording.projectFolder);
    if (!writeAtomically(file, writeCppTest(test), Existing::Keep))
        throw badInput(file.string() + " exists, and a C++ test is never written over. Choose another name.");
    return file;
}

fs::path exportRecordingAsPython(const Recording& recording, const fs::path& testsFolder,
                                 const std::string& name, const std::string& description) {
    const std::string prefix = "test_";
    // This refuses a name that no other export would take.
    fileNamed(testsFolder, name, pythonExtension, "a test's name");
    // pytest imports a file by its name alone, which must then be unique and hold no dot.
    std::string stem = withExtension(name, pythonExtension).replace_extension().string();
    stem = replaced(replaced(stem, "/", "_"), ".", "_");
    if (stem.starts_with(prefix))
        stem.erase(0, prefix.size());
    fs::path file = fileNamed(testsFolder, prefix + stem, pythonExtension, "a test's name");
    Test test = testOfRecording(recording, description);
    test.header.name = stem;
    test.header.app =
        rebased(test.header.app, recording.origin.folder, file.parent_path(), recording.projectFolder);
    if (!writeAtomically(file, writePythonTest(test), Existing::Keep))
        throw badInput(file.string() +
                       " exists, and a Python test is never written over. Choose another name.");
    return file;
}

} // namespace reprise
