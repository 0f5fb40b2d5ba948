#include "cli/setup/mcp_settings.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/codec/codec.h"
#include "formats/codec/json_edit.h"
#include "formats/codec/json_source.h"

namespace reprise {
namespace {

constexpr const char* serverName = "reprise";
constexpr const char* hasServerAlready = "it has a server named reprise";

struct McpServer {
    std::string type;
    std::string command;
    Strings args;
    std::string cwd;

    static void fields(auto& self, auto& field) {
        field("type", self.type, unlessEmpty);
        field("command", self.command);
        field("args", self.args);
        field("cwd", self.cwd, unlessEmpty);
    }
};

McpServer serverRunning(const Strings& command, const std::string& type = "stdio") {
    return {type, command.front(), {command.begin() + 1, command.end()}};
}

/// The member goes first into the object at `pointer`, where it needs no change to any line after it.
std::string withMemberAdded(const std::string& text, const std::string& pointer, const std::string& name,
                            const json::value& value, bool isOnlyMember) {
    const std::string lineBreak = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    const std::string indent = Pattern(R"(\n([ \t]+)[\"/])").find(validUtf8(text)).value_or("  ");
    const std::string outer = lineBreak + (pointer.empty() ? "" : indent);
    const std::size_t inside = spanAt(text, pointer).begin + 1;
    return text.substr(0, inside) + outer + indent + '"' + name + "\": " + flatJson(value) +
           (isOnlyMember ? outer : ",") + text.substr(inside);
}

Amendment amendJson(const std::string& bytes, const std::string& fileName, const std::string& listName,
                    const json::value& server) {
    const json::value list = taggedWith(serverName, server);
    const std::string whole = prettyJson(taggedWith(listName, list));
    const auto leave = [&](const std::string& why) {
        return Amendment{Amendment::Kind::LeaveToUser, why + " Add this to it:\n" + whole};
    };
    if (isUtf16(bytes))
        return leave("it is in UTF-16. Save it as UTF-8.");
    if (std::ranges::all_of(trimmedLinesOf(bytes), &std::string::empty))
        return {Amendment::Kind::Extend, whole};
    json::value settings;
    try {
        settings = JsonSource(bytes, fileName).value();
    } catch (const Refusal& refusal) {
        return leave(refusal.what());
    }
    if (!settings.is_object())
        return leave("it does not hold an object {...}.");
    const json::value* servers = settings.get_object().if_contains(listName);
    if (!servers)
        return {Amendment::Kind::Extend,
                withMemberAdded(bytes, "", listName, list, settings.get_object().empty())};
    if (!servers->is_object())
        return leave("its " + inQuotes(listName) + " is not an object {...}.");
    if (const json::value* own = servers->get_object().if_contains(serverName))
        return {.text = std::string(hasServerAlready) +
                        (*own == server
                             ? ""
                             : ". To change it to what you have asked for, write " + flatJson(server))};
    return {Amendment::Kind::Extend,
            withMemberAdded(bytes, "/" + listName, serverName, server, servers->get_object().empty())};
}

SetupFile jsonSettings(const std::string& fileName, const std::string& listName, const McpServer& server) {
    const json::value entry = toJsonValue(server);
    return {fileName, prettyJson(taggedWith(listName, taggedWith(serverName, entry))),
            [=](const std::string& bytes) { return amendJson(bytes, fileName, listName, entry); }};
}

/// A table can be appended only if every other server is a table of its own too.
Amendment amendToml(const std::string& bytes, const std::string& table) {
    const Pattern tableOfServer(R"(^\[\s*["']?mcp_servers["']?\s*\.\s*["']?([^\]."']*?)["']?\s*[\].])");
    bool canAppend = !isUtf16(bytes);
    for (const std::string& line : trimmedLinesOf(bytes)) {
        const auto server = tableOfServer.find(validUtf8(line));
        if (server == serverName)
            return {.text = hasServerAlready};
        if (!server && !line.starts_with('#') && line.find("mcp_servers") != std::string::npos)
            canAppend = false;
    }
    if (!canAppend)
        return {Amendment::Kind::LeaveToUser,
                "a table at its end might not fit its form. Add this server to it:\n" + table};
    return {Amendment::Kind::Extend, withLinesAppended(bytes, "\n" + table)};
}

SetupFile codexSettings(const McpServer& server) {
    // Codex passes on only the variables that are named, and by default gives up on a call before a proof
    // ends.
    const Strings variables{"DISPLAY",         "WAYLAND_DISPLAY", "XAUTHORITY",
                            "XDG_RUNTIME_DIR", "XDG_STATE_HOME",  "REPRISE_STATE_DIR"};
    // TOML writes texts and lists of them as JSON does.
    const std::string table = "[mcp_servers.reprise]\ncommand = " + flatJson(toJsonValue(server.command)) +
                              "\nargs = " + flatJson(toJsonValue(server.args)) +
                              "\nenv_vars = " + flatJson(toJsonValue(variables)) +
                              "\ntool_timeout_sec = 600\n";
    return {".codex/config.toml", table,
            [table](const std::string& bytes) { return amendToml(bytes, table); }};
}

} // namespace

SetupFile mcpSettingsFor(McpClient client, const Strings& command) {
    constexpr const char* projectFolder = "${workspaceFolder}";
    switch (client) {
    case McpClient::Cursor: {
        // Cursor may start a server in the home folder, and has no setting for that.
        Strings inProject{"env", "-C", projectFolder};
        inProject.insert(inProject.end(), command.begin(), command.end());
        return jsonSettings(".cursor/mcp.json", "mcpServers", serverRunning(inProject));
    }
    case McpClient::Vscode: {
        McpServer server = serverRunning(command);
        server.cwd = projectFolder;
        return jsonSettings(".vscode/mcp.json", "servers", server);
    }
    case McpClient::Gemini:
        return jsonSettings(".gemini/settings.json", "mcpServers", serverRunning(command, ""));
    case McpClient::Codex:
        return codexSettings(serverRunning(command));
    case McpClient::Claude:
        break;
    }
    return jsonSettings(".mcp.json", "mcpServers", serverRunning(command));
}

fs::path skillsFolderOf(McpClient client) {
    if (client == McpClient::Claude)
        return ".claude/skills";
    return client == McpClient::Vscode ? ".github/skills" : ".agents/skills";
}

} // namespace reprise
