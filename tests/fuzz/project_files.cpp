#include "cli/setup/ignore_rules.h"
#include "cli/setup/mcp_settings.h"
#include "formats/codec/json_source.h"
#include "formats/files/domain_step.h"
#include "formats/files/project_file.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// The files of a project other than its tests: reprise.json, domain steps, and those that `init` extends.
void fuzz(std::string_view input) {
    mayRefuse([&] { readProjectFile(input, "reprise.json"); });
    mayRefuse([&] {
        const DomainStep step = readDomainStep(input, "step.json", "step");
        mustNotRefuse([&] { readDomainStep(writeDomainStep(step), "step.json", "step"); });
    });

    static const SetupFile settings = mcpSettingsFor(McpClient::Claude, {"reprise"});
    static const SetupFile tomlSettings = mcpSettingsFor(McpClient::Codex, {"reprise"});
    static const SetupFile ignoreRules = ignoreRulesFor({});
    for (const SetupFile* file : {&settings, &tomlSettings, &ignoreRules})
        mayRefuse([&] {
            // A file that has been extended needs nothing more.
            if (const Amendment first = file->amend(std::string(input));
                first.kind == Amendment::Kind::Extend)
                require(file->amend(first.text).kind == Amendment::Kind::Keep);
        });
}
