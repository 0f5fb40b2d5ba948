#include "engine/leases/resources.h"
#include "cli/base/interrupts.h"
#include "cli/commands/commands.h"
#include "engine/mcp/http/loopback.h"
#include "engine/mcp/http/server.h"
#include "engine/os/terminal.h"
#include "formats/base/text.h"
#include "formats/codec/codec.h"
#include "formats/reports/pages/resources_page.h"

#include <iostream>

namespace reprise::commands {
namespace {

int show(Resources& resources, const Options& options, const Interrupts& interrupts) {
    const bool redraws = options.has("watch") && !options.has("json");
    const auto print = [&](const std::vector<ResourceInfo>& list) {
        if (redraws)
            std::cout << (isTerminal(stdout) ? "\033[H\033[2J" : "\n");
        std::cout << (options.has("json") ? compactJson(toJsonValue(ResourceList{list})) + "\n"
                                          : resourcesAsText(list))
                  << std::flush;
    };
    if (options.has("watch"))
        resources.watch(print, [&] { return interrupts.received() != 0 || !std::cout; });
    else
        print(resources.list());
    return exit_code::fine;
}

HttpResponse page(Resources& resources, const HttpRequest& request) {
    if (request.path != "/")
        return plainResponse(404, "The only path here is /.");
    if (request.method != "GET" && request.method != "HEAD")
        return {405, "This page is read-only.\n", {{"Allow", "GET, HEAD"}}};
    return {200,
            resourcesAsHtml(resources.list()),
            {{"Content-Type", "text/html; charset=utf-8"},
             {"Cache-Control", "no-store"},
             {"Content-Security-Policy",
              "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"}}};
}

int serve(Resources& resources, const Options& options, const Interrupts& interrupts) {
    HttpServer server(options.text("bind", loopbackV4),
                      static_cast<int>(options.number("port", 8764, 0, 65535)),
                      options.has("allow-other-users"));
    server.serve([&](const HttpRequest& request) { return page(resources, request); });
    std::cout << "reprise resources at " << server.origin() << "/" << std::endl;
    interrupts.wait();
    return exit_code::fine;
}

} // namespace

int resources(const Words& arguments) {
    const Options options(
        arguments,
        "resources [list | serve | declare NAME | undeclare NAME | end NAME | drop NAME] [OPTIONS]",
        "See who holds and awaits this machine's shared resources. `end` ends a lease; `drop` takes an owner "
        "out of a line.",
        {{"json", "", "list: print JSON"},
         {"watch", "", "list: print again whenever something changes"},
         {"holders", "N", "declare: how many may hold it at once (1)"},
         {"about", "TEXT", "declare: when an agent should take it"},
         {"owner", "NAME", "end, drop: whose (everyone's)"},
         {"port", "N", "serve: the page's port (8764; 0 picks one)"},
         {"allow-other-users", "", "serve: show the page to every user of this machine"},
         {"bind", "ADDRESS", "serve: " + loopbackChoices()}});
    const Words ops{"list", "serve", "declare", "undeclare", "end", "drop"};
    const std::string op = options.words.empty() ? "list" : options.words[0];
    if (std::ranges::find(ops, op) == ops.end())
        throw UsageError("unknown word " + inQuotes(op) + ". " + suggestion(op, ops));
    const Interrupts interrupts;
    EventLog log;
    Resources resources(log);
    if (op == "list" || op == "serve")
        return op == "list" ? show(resources, options, interrupts) : serve(resources, options, interrupts);
    if (options.words.size() != 2)
        throw UsageError("name one resource: reprise resources " + op + " NAME");
    const std::string& name = options.words[1];
    if (op == "declare")
        resources.declare(name, static_cast<std::size_t>(options.number("holders", 1, 1, mostHolders)),
                          options.text("about"));
    else if (op == "undeclare")
        resources.undeclare(name);
    else if (op == "end")
        resources.end(name, options.text("owner"));
    else
        resources.drop(name, options.text("owner"));
    std::cout << resourcesAsText({resources.status(name, {}).resource});
    return exit_code::fine;
}

} // namespace reprise::commands
