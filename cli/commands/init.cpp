#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/setup/app_check.h"
#include "cli/setup/ignore_rules.h"
#include "cli/setup/mcp_settings.h"
#include "cli/setup/workflows.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/codec/codec.h"

#include <iostream>
#include <set>

namespace reprise::commands {
namespace {

struct InitRequest {
    Words app;
    std::set<McpClient> clients;
    bool wantsSkills = false;
    bool wantsLeanTools = false;
    std::set<CiService> services;
};

template <class Enum>
std::set<Enum> allChosen(const Options& options, const std::string& name) {
    std::set<Enum> chosen;
    for (const std::string& word : options.all(name)) {
        const auto value = enumNamed<Enum>(word);
        if (!value)
            throw UsageError("--" + name + " takes one of " + joined(enumNames<Enum>(), ", ") + ", not " +
                             inQuotes(word) + ". For several, repeat it.");
        chosen.insert(*value);
    }
    return chosen;
}

InitRequest initRequestFrom(const Options& options) {
    if (!options.words.empty())
        throw UsageError("name the app after --, as in: reprise init -- ./my-app");
    if (std::ranges::any_of(options.app, [](const std::string& word) { return validUtf8(word) != word; }))
        throw UsageError(
            "the app's command is not UTF-8, which reprise.json must be. Start it through a script.");
    const bool skills = options.has("skills");
    return {options.app, allChosen<McpClient>(options, "mcp"), skills,
            options.choice("tools", skills ? Words{"lean", "full"} : Words{"full", "lean"}) == "lean",
            allChosen<CiService>(options, "ci")};
}

SetupFile projectFileFor(const Words& app, const ProjectConfig& existing) {
    const json::value settings =
        toJsonValue(ProjectConfig{.app = {.command = app}, .testsDir = defaultTestsFolderName});
    const auto amend = [=](const std::string& /*bytes*/) {
        if (app.empty() || existing.app.command == app)
            return Amendment();
        return Amendment{
            Amendment::Kind::LeaveToUser,
            std::string(existing.app.command.empty() ? "it names no app" : "it names another app") +
                ". To test this one, put this in it:\n\"app\": " + flatJson(settings.at("app"))};
    };
    return {projectFileName, prettyJson(settings), amend};
}

/// The plain name if that starts this very program, so that the settings suit the whole team.
std::string ownCommand() {
    for (const fs::path& folder : programSearchPath())
        if (isExecutable(folder / "reprise"))
            return fs::equivalent(folder / "reprise", ownProgram()) ? "reprise" : ownProgram().string();
    return ownProgram().string();
}

std::vector<SetupFile> skillFilesFor(const std::set<McpClient>& clients) {
    std::set<fs::path> folders;
    for (const McpClient client : clients.empty() ? std::set{McpClient::Claude, McpClient::Codex} : clients)
        folders.insert(skillsFolderOf(client));
    const fs::path shipped = libraryFolder() / "skills";
    if (!fs::is_directory(shipped))
        throw storageError("the skills are missing from " + shipped.string() + ". Install Reprise again.");
    const std::set<fs::path> skills{fs::directory_iterator(shipped), {}};
    std::vector<SetupFile> files;
    for (const fs::path& folder : folders)
        for (const fs::path& skill : skills)
            files.push_back({folder / skill.filename() / "SKILL.md", readFile(skill / "SKILL.md")});
    return files;
}

std::vector<SetupFile> filesFor(const InitRequest& request, const ProjectConfig& project) {
    std::vector<SetupFile> files{projectFileFor(request.app, project), ignoreRulesFor(project)};
    Words server{ownCommand(), "mcp", "--fresh"};
    if (request.wantsLeanTools)
        server.insert(server.end(), {"--tools", "lean"});
    for (const McpClient client : request.clients)
        files.push_back(mcpSettingsFor(client, server));
    if (request.wantsSkills)
        std::ranges::copy(skillFilesFor(request.clients), std::back_inserter(files));
    for (const CiService service : request.services)
        std::ranges::copy(
            workflowFor(service, project.app.command.empty() ? request.app : project.app.command),
            std::back_inserter(files));
    return files;
}

bool putAllInPlace(const std::vector<SetupFile>& files) {
    bool fine = true;
    for (const SetupFile& file : files) {
        try {
            std::cout << putInPlace(file) << "\n";
        } catch (const std::runtime_error& error) {
            std::cerr << "reprise: " << file.path.string() << " is left as it is: " << error.what() << "\n";
            fine = false;
        }
    }
    return fine;
}

void printNextSteps(const InitRequest& request) {
    std::cout << "\n";
    if (!request.clients.empty() && ownCommand() != "reprise")
        std::cout << "This reprise is not on PATH, so a new MCP setting has its full path, which suits only "
                     "this machine.\n";
    if (!request.services.empty())
        std::cout
            << "For CI, set the repository's variable REPRISE_IMAGE, as the top of the workflow says.\n";
    std::cout
        << (projectDefaults().app.command.empty()
                ? "Next, name your app in reprise.json, as in \"app\": {\"command\": [\"./my-app\"]}.\n"
                : "Next, record a test with `reprise record NAME`, and replay it with `reprise test`.\n");
}

} // namespace

int init(const Words& arguments) {
    const Options options(
        arguments, "init [OPTIONS] [-- APP [ARG…]]",
        "Check APP, and set this folder up for its tests. Nothing that is there already is overwritten.",
        {{"mcp", joined(enumNames<McpClient>(), "|"),
          "Add Reprise to this client's settings; may be repeated"},
         {"skills", "", "Add the skills for coding agents"},
         {"tools", "full|lean", "The list of tools in those settings (lean with --skills, or else full)"},
         {"ci", joined(enumNames<CiService>(), "|"), "Add a workflow that runs the tests"},
         startTimeoutOption("the app")});
    const InitRequest request = initRequestFrom(options);
    const std::chrono::seconds startTimeout = startTimeoutFrom(options);
    const ProjectConfig project = projectDefaults();
    const bool isProjectsApp = request.app.empty() || request.app == project.app.command;
    const ProjectConfig tried = isProjectsApp ? project : ProjectConfig{.app = {.command = request.app}};

    const bool setUp = checkSetUp();
    if (!setUp || (!tried.app.command.empty() && !checkApp(tried, startTimeout))) {
        std::cerr << "reprise: nothing was written. Mend what has failed, and run this again.\n";
        return setUp ? exit_code::unreachable : exit_code::refused;
    }
    if (!putAllInPlace(filesFor(request, project)))
        return exit_code::refused;
    printNextSteps(request);
    return exit_code::fine;
}

} // namespace reprise::commands
