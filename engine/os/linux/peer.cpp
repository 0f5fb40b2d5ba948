#include "engine/os/peer.h"

#include <array>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <unistd.h>

namespace reprise {
namespace {

struct Endpoint {
    std::uint8_t family = 0;
    std::uint16_t port = 0;
    std::array<std::uint32_t, 4> address{};
};

Endpoint endpointOf(int socket, int (*query)(int, sockaddr*, socklen_t*)) {
    sockaddr_in6 six{};
    socklen_t size = sizeof six;
    query(socket, reinterpret_cast<sockaddr*>(&six), &size);
    Endpoint end{static_cast<std::uint8_t>(six.sin6_family), six.sin6_port};
    if (six.sin6_family == AF_INET6)
        std::memcpy(end.address.data(), &six.sin6_addr, sizeof six.sin6_addr);
    else
        std::memcpy(end.address.data(), reinterpret_cast<const char*>(&six) + offsetof(sockaddr_in, sin_addr),
                    sizeof(in_addr));
    return end;
}

// A closed socket lingers with no inode, and is then listed as root's.

std::optional<uid_t> userFromNetlink(const Endpoint& theirs, const Endpoint& ours) {
    struct {
        nlmsghdr header;
        inet_diag_req_v2 query;
    } request{{sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST},
              {theirs.family, IPPROTO_TCP, 0, 0, ~0U, {theirs.port, ours.port}}};
    inet_diag_sockid& id = request.query.id;
    std::memcpy(id.idiag_src, theirs.address.data(), sizeof id.idiag_src);
    std::memcpy(id.idiag_dst, ours.address.data(), sizeof id.idiag_dst);
    id.idiag_cookie[0] = id.idiag_cookie[1] = INET_DIAG_NOCOOKIE;

    struct {
        nlmsghdr header;
        inet_diag_msg found;
    } reply{};
    const int link = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    const bool answered =
        send(link, &request, sizeof request, 0) > 0 && recv(link, &reply, sizeof reply, 0) == sizeof reply;
    close(link);
    const bool isOurPeer = answered && reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY &&
                           reply.found.id.idiag_dport == ours.port && reply.found.idiag_inode != 0;
    return isOurPeer ? std::optional(reply.found.idiag_uid) : std::nullopt;
}

/// For systems without netlink's socket diagnostics. It is slower, because it lists every socket.
std::optional<uid_t> userFromProc(const Endpoint& theirs, const Endpoint& ours) {
    const auto formatted = [](const Endpoint& end) {
        std::array<char, 48> text{};
        const auto [a, b, c, d] = end.address;
        if (end.family == AF_INET6)
            std::snprintf(text.data(), text.size(), "%08X%08X%08X%08X:%04X", a, b, c, d, ntohs(end.port));
        else
            std::snprintf(text.data(), text.size(), "%08X:%04X", a, ntohs(end.port));
        return std::string(text.data());
    };
    const std::array wanted{formatted(theirs), formatted(ours)};
    for (const char* file : {"/proc/net/tcp", "/proc/net/tcp6"}) {
        std::ifstream table(file);
        for (std::string line; std::getline(table, line);) {
            std::array<std::string, 10> fields;
            std::istringstream words(line);
            for (auto& field : fields)
                words >> field;
            // An IPv6 socket may hold an IPv4 address.
            const auto is = [](const std::string& field, const std::string& end) {
                return field == end || field == "0000000000000000FFFF0000" + end;
            };
            if (is(fields[1], wanted[0]) && is(fields[2], wanted[1]) && fields[9] != "0")
                return std::stoul(fields[7]);
        }
    }
    return std::nullopt;
}

} // namespace

bool peerIsOwnUser(SocketHandle handle) {
    const auto socket = static_cast<int>(handle);
    const Endpoint theirs = endpointOf(socket, getpeername);
    const Endpoint ours = endpointOf(socket, getsockname);
    const auto user = userFromNetlink(theirs, ours);
    return (user ? user : userFromProc(theirs, ours)) == geteuid();
}

int peerProcess(SocketHandle socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    getsockopt(static_cast<int>(socket), SOL_SOCKET, SO_PEERCRED, &peer, &size);
    return peer.pid;
}

} // namespace reprise
