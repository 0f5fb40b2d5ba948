#include "formats/base/text.h"
#include "formats/codec/json_source.h"
#include "tests/support/sandbox.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The project is a folder of its own, so that the sandbox's home and log are no part of it.
struct NewProject : Sandbox {
    NewProject() {
        fs::create_directory(folder / "my project");
        environment["PATH"] = fs::path(built("reprise")).parent_path().string() + ":/usr/bin:/bin";
    }

    Finished inProject(const Words& command, const std::string& input = {}) const {
        Words whole{"env", "-C", folder / "my project"};
        whole.insert(whole.end(), command.begin(), command.end());
        return run(whole, input);
    }
    Finished init(Words arguments) const {
        arguments.insert(arguments.begin(), {"reprise", "init"});
        return inProject(arguments);
    }
    std::string file(const std::string& name) const { return read("my project/" + name); }
    void save(const std::string& name, const std::string& content) const {
        write("my project/" + name, content);
    }
    std::map<fs::path, std::string> allFiles() const {
        std::map<fs::path, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(folder / "my project"))
            if (entry.is_regular_file())
                files[entry.path()] = readFile(entry.path());
        return files;
    }
    json::value toml(const std::string& name) const {
        return parseJson(
            inProject({"python3", "-c",
                       "import json, sys, tomllib; print(json.dumps(tomllib.load(open(sys.argv[1], 'rb'))))",
                       name})
                .out);
    }
};

/// Whether `now` is `old` with one piece put in.
bool onlyGrew(const std::string& old, const std::string& now) {
    const auto rest = std::ranges::mismatch(old, now).in1;
    return now.size() > old.size() && now.ends_with(std::string(rest, old.end()));
}

} // namespace

TEST_SUITE("agents") {

    TEST_CASE_FIXTURE(NewProject, "init sets a project up so that tests and every client start its app") {
        const Words all{"--mcp=claude", "--mcp=cursor", "--mcp=vscode", "--mcp=gemini", "--mcp=codex",
                        "--skills",     "--ci=github",  "--ci=gitlab",  "--",           "order-desk"};
        const Finished first = init(all);
        REQUIRE_MESSAGE(first.code == 0, (first.out + first.err));
        CHECK(first.out == Has("ok    start: the probe runs"));
        CHECK(file(".gitignore") == "/reprise-out/\n/.reprise/\n");
        CHECK(file(".gitlab-ci.yml") == Has("local: .gitlab/reprise.yml"));
        for (const std::string skills : {".claude", ".github", ".agents"})
            CHECK(file(skills + "/skills/reprise-record-test/SKILL.md") == Has("name: reprise-record-test"));

        const auto written = allFiles();
        const Finished second = init(all);
        CHECK(second.code == 0);
        CHECK(second.out != Has("TO DO"));
        CHECK(allFiles() == written);

        const auto serverIn = [&](const char* name, const char* list) {
            return parseJson(file(name)).at(list).at("reprise");
        };
        const Words plain{"mcp", "--fresh", "--tools", "lean"};
        for (const json::value& server :
             {serverIn(".mcp.json", "mcpServers"), serverIn(".vscode/mcp.json", "servers"),
              serverIn(".gemini/settings.json", "mcpServers"),
              toml(".codex/config.toml").at("mcp_servers").at("reprise")}) {
            CHECK(textAt(server.as_object(), "command") == "reprise");
            CHECK(textsAt(server.as_object(), "args") == plain);
        }
        // Cursor's command holds the others', and must work from any folder.
        const json::object cursor = serverIn(".cursor/mcp.json", "mcpServers").as_object();
        Words command{"node", inSource("tests/mcp/drive.mjs"), "client", "stdio", textAt(cursor, "command")};
        for (const std::string& word : textsAt(cursor, "args"))
            command.push_back(replaced(word, "${workspaceFolder}", (folder / "my project").string()));
        CHECK(run(command).out == Has("Customer: Alpen Büro"));

        save("uitest/a.json", R"({"version":2,"steps":[{"checks":[{"target":{"name":"Add to cart"}}]}]})");
        const std::string inWorkflow = "reprise test --out-dir reprise-out --junit reprise-out/report.xml";
        CHECK(file(".github/workflows/reprise.yml") == Has("- run: " + inWorkflow + "\n"));
        CHECK(file(".gitlab/reprise.yml") == Has("- " + inWorkflow + "\n"));
        CHECK(inProject({"sh", "-c", inWorkflow}).code == 0);
        CHECK(file("reprise-out/report.xml") == Has("<testcase"));
    }

    TEST_CASE_FIXTURE(NewProject, "init writes nothing for an app that cannot be driven, or for bad usage") {
        const Finished missing = init({"--mcp", "claude", "--", "./none"});
        CHECK(missing.code == 3);
        CHECK(missing.out == Has("cannot find the program './none'"));
        CHECK(init({"--mcp", "emacs"}).err == Has("takes one of claude, cursor, vscode, gemini, codex"));
        CHECK(init({"./my-app"}).code == 2);
        CHECK(init({"--", "order-desk", "\xff"}).code == 2);
        CHECK(allFiles().empty());
        save("reprise.json", "{\n\"jobs\": }");
        CHECK(init({}).err == Has("reprise.json:2:"));
        CHECK(allFiles().size() == 1);
    }

    TEST_CASE_FIXTURE(NewProject,
                      "init keeps the words of a command, and builds an app that CMake has built") {
        save("CMakeLists.txt", "");
        save("out/CMakeCache.txt", "");
        save("out/my app", "#!/bin/sh\nexec order-desk\n");
        fs::permissions(folder / "my project/out/my app", fs::perms::owner_all);
        const Words command{"./out/my app", "a \"b\" \\ ü: #c", ""};
        CHECK(init({"--ci", "github", "--", command[0], command[1], command[2]}).code == 0);
        CHECK(textsAt(objectAt(parse(file("reprise.json")), "app"), "command") == command);
        CHECK(file(".github/workflows/reprise.yml") ==
              Has("- run: cmake -S . -B out && cmake --build out\n"));
    }

    TEST_CASE_FIXTURE(NewProject, "init leaves the user's own files alone, and says what they lack") {
        const std::map<std::string, std::string> own{
            {"reprise.json", "// mine\n{\"jobs\": 2}"},
            {".gitignore", "reprise-out\r\n**/.reprise/ \r\n"},
            {".mcp.json", R"({"mcpServers": {"reprise": {"url": "mine"}}})"},
            {".cursor/mcp.json", "{\n\"mcpServers\": {\n"},
            {".vscode/mcp.json", R"({"servers": []})"},
            {".gemini/settings.json", std::string("\xFF\xFE{\0}\0", 6)},
            {".codex/config.toml", "mcp_servers = { other = { command = \"x\" } }\n"},
            {".claude/skills/reprise-record-test/SKILL.md", "mine"},
            {".github/workflows/reprise.yml", "mine"},
            {".gitlab-ci.yml", "stages: [build]\n"}};
        for (const auto& [name, content] : own)
            save(name, content);
        const Finished done =
            init({"--mcp=claude", "--mcp=cursor", "--mcp=vscode", "--mcp=gemini", "--mcp=codex", "--skills",
                  "--ci=github", "--ci=gitlab", "--", "order-desk"});
        CHECK(done.code == 0);
        for (const auto& [name, content] : own)
            CHECK(file(name) == content);
        for (const std::string name : {"reprise.json", ".cursor/mcp.json", ".vscode/mcp.json",
                                       ".gemini/settings.json", ".codex/config.toml", ".gitlab-ci.yml"})
            CHECK(done.out == Has("TO DO  " + name + ": "));
        CHECK(done.out == Has(R"("app": {"command": ["order-desk"]})"));
        CHECK(done.out == Has("[mcp_servers.reprise]"));
        CHECK(done.out == Has("To change it to what you have asked for"));
    }

    TEST_CASE_FIXTURE(NewProject,
                      "init adds its server to JSON as people save it, and changes no other byte") {
        const char* fromWindows =
            "\xEF\xBB\xBF// \"servers\": {\r\n{\r\n\t\"servers\": { /* } */\r\n\t\t\"other\": "
            "{\"command\": \"é\"}, // mine\r\n\t},\r\n}";
        for (const std::string old : {"{}", "", "{ // mine\n}", R"({"theme":"dark","servers":{}})",
                                      R"({"inputs":[{"servers":{}}],})", fromWindows}) {
            INFO(old);
            save(".vscode/mcp.json", old);
            CHECK(init({"--mcp", "vscode"}).out == Has("added  to .vscode/mcp.json"));
            const std::string now = file(".vscode/mcp.json");
            CHECK(onlyGrew(old, now));
            CHECK(JsonSource(now, "").value().at("servers").at("reprise").at("command") == "reprise");
        }
        CHECK(replaced(file(".vscode/mcp.json"), "\r\n", "") != Has("\n"));
    }

    TEST_CASE_FIXTURE(NewProject,
                      "init adds to TOML and to ignore rules, and keeps a link and a private mode") {
        save("reprise.json", R"({"outDir": "./test [out]/", "junit": "report.xml"})");
        save("shared.toml", "# mcp_servers\r\n[mcp_servers.other]\r\ncommand = \"x\"");
        save(".gitignore", "# /.reprise/\r\n*.o");
        const fs::path project = folder / "my project";
        fs::permissions(project / "shared.toml", fs::perms::owner_read | fs::perms::owner_write);
        fs::create_directory(project / ".codex");
        fs::create_symlink("../shared.toml", project / ".codex/config.toml");
        // The program's own path goes into the setting when PATH has another.
        environment["PATH"] = "/usr/bin:/bin";
        CHECK(inProject({built("reprise"), "init", "--mcp", "codex"}).code == 0);
        const json::value servers = toml("shared.toml").at("mcp_servers");
        CHECK(servers.at("other").at("command") == "x");
        CHECK(fs::equivalent(textAt(servers.at("reprise").as_object(), "command"), built("reprise")));
        CHECK(fs::status(project / "shared.toml").permissions() ==
              (fs::perms::owner_read | fs::perms::owner_write));
        CHECK(file(".gitignore") ==
              "# /.reprise/\r\n*.o\r\n/test\\ \\[out]/\r\n/.reprise/\r\n/report.xml\r\n");
    }

    TEST_CASE_FIXTURE(NewProject, "init goes on after a file that it cannot write, and fails") {
        save(".cursor", "a file where the folder should be");
        const Finished done = init({"--mcp", "cursor", "--mcp", "gemini"});
        CHECK(done.code == 1);
        CHECK(done.err == Has(".cursor/mcp.json is left as it is"));
        CHECK(file(".gemini/settings.json") == Has("reprise"));
    }
}
