#include "engine/mcp/client.h"
#include "engine/mcp/http/loopback.h"

#include <doctest/doctest.h>

using namespace reprise;

TEST_SUITE("core") {

    TEST_CASE("a host's port is read from every URL that a host prints") {
        for (const char* address : {loopbackV4, loopbackV6})
            CHECK(portOfHost(originOf(address, 8765) + mcpPath) == 8765);
    }

    TEST_CASE("a host may be named by an end of its URL, and only on this machine") {
        for (const char* host :
             {"8765", ":8765", " localhost:8765 ", "[::1]:8765", "8765/mcp", "http://:8765"})
            CHECK(portOfHost(host) == 8765);
        for (const char* host :
             {"", "localhost", "localhost:", "65536", "example.org:8765", "localhost:8765/other",
              "me@localhost:8765", "https://localhost:8765", "http://8765"})
            CHECK(!portOfHost(host));
    }
}
