#pragma once

#include "formats/codec/codec.h"

/// The JSON-RPC messages of MCP, as far as Reprise's client and server read them.
namespace reprise {

constexpr const char* newestMcpVersion = "2026-07-28";
constexpr const char* mcpVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr const char* mcpCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";

/// Any JSON value, for a member where null does not mean the same as absence.
struct RpcMember {
    bool isPresent = false;
    json::value value;

    bool empty() const { return !isPresent; }
};

template <>
struct Codec<RpcMember> {
    static bool accepts(const json::value& /*value*/) { return true; }
    static void decode(const json::value& value, RpcMember& member, const FieldSpec&, const Decoding&) {
        member = {true, value};
    }
    static json::value encode(const RpcMember& member) { return member.value; }
};

struct RpcMeta {
    std::string version;
    json::value capabilities;
    RpcMember progressToken;

    static void fields(auto& self, auto& field) {
        field(mcpVersionKey, self.version);
        field(mcpCapabilitiesKey, self.capabilities);
        field("progressToken", self.progressToken, unlessEmpty);
    }
};

/// Each method uses a few of these.
struct RpcParams {
    /// Of `tools/call`.
    std::string name;
    json::value arguments;
    /// Of `initialize`.
    std::string protocolVersion;
    /// Of `notifications/cancelled`.
    RpcMember requestId;
    RpcMeta meta;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("arguments", self.arguments);
        field("protocolVersion", self.protocolVersion, unlessEmpty);
        field("requestId", self.requestId, unlessEmpty);
        field("_meta", self.meta);
    }
};

/// A request, a notification or a response.
struct RpcMessage {
    std::string jsonrpc;
    RpcMember id;
    std::string method;
    std::optional<RpcParams> params;
    RpcMember result;
    RpcMember error;

    static void fields(auto& self, auto& field) {
        field("jsonrpc", self.jsonrpc);
        field("id", self.id, unlessEmpty);
        field("method", self.method, unlessEmpty);
        field("params", self.params);
        field("result", self.result, unlessEmpty);
        field("error", self.error, unlessEmpty);
    }
};

constexpr const char* jsonRpcVersion = "2.0";

struct ProgressParams {
    json::value progressToken;
    /// It only counts the notifications, because it must grow with each.
    std::int64_t progress = 0;
    std::string message;

    static void fields(auto& self, auto& field) {
        field("progressToken", self.progressToken);
        field("progress", self.progress);
        field("message", self.message);
    }
};

struct ProgressNotification {
    static constexpr const char* methodName = "notifications/progress";

    std::string jsonrpc;
    std::string method;
    ProgressParams params;

    static void fields(auto& self, auto& field) {
        field("jsonrpc", self.jsonrpc);
        field("method", self.method);
        field("params", self.params);
    }
};

struct RpcError {
    int code = 0;
    std::string message;
    std::optional<json::value> data;

    static void fields(auto& self, auto& field) {
        field("code", self.code);
        field("message", self.message);
        field("data", self.data);
    }
};

} // namespace reprise
