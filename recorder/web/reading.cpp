#include "recorder/web/reading.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace reprise::probe::web {
namespace {

QList<NodeKey> keysIn(const QJsonValue& list) {
    QList<NodeKey> keys;
    for (const auto& key : list.toArray())
        keys << key.toInt();
    return keys;
}

/// The enumerator that stands at the place of this word, or the first.
template <class Enum>
Enum enumeratorOf(const QJsonValue& word, const QStringList& words) {
    return static_cast<Enum>(words.indexOf(word.toString()) + 1);
}

void readValue(const QJsonObject& json, Node& node) {
    if (json.contains("text"))
        node.text = json["text"].toString();
    for (const auto& item : json["items"].toArray())
        node.items.push_back(
            {item.toObject().value("text").toString(), item.toObject().value("enabled").toBool()});
    node.least = json["range"][0].toDouble();
    node.most = json["range"][1].toDouble();
    node.isMultiLine = json["multiLine"].toBool();
    const QJsonValue password = json["password"];
    node.password = {password["length"].toInt(), password["start"].toInt(), password["end"].toInt(),
                     password["revealed"].toBool()};
}

void readPlace(const QJsonObject& json, Node& node) {
    const QJsonValue box = json["box"];
    node.box = {QPointF(box["left"].toDouble(), box["top"].toDouble()),
                QPointF(box["right"].toDouble(), box["bottom"].toDouble())};
    if (const QJsonValue spot = json["spot"]; spot.isArray())
        node.spot = QPointF(spot[0].toDouble(), spot[1].toDouble());
    node.cover = json["cover"].toInt();
    node.unseen = enumeratorOf<Node::Unseen>(json["unseen"], {"noSize", "transparent", "cutOff", "covered"});
    node.isMoving = json["moving"].toBool();
    node.scrolls = json["scrolls"].toBool();
}

std::vector<NodeKey> addNodes(const QJsonArray& list, NodeKey parent, Tree& tree) {
    std::vector<NodeKey> keys;
    for (const auto& each : list) {
        const QJsonObject json = each.toObject();
        Node node{.key = json["key"].toInt(),
                  .parent = parent,
                  .role = enumNamed<Role>(json["role"].toString().toStdString()).value_or(Role::Widget),
                  .tag = json["tag"].toString(),
                  .id = json["id"].toString(),
                  .names = json["names"].toVariant().toStringList(),
                  .tooltip = json["tooltip"].toString(),
                  .part = enumeratorOf<Node::Part>(json["part"], {"row", "header", "cell"}),
                  .section = json["section"].toString(),
                  .captions = json["captions"].toInt(),
                  .opaque = json["opaque"].toString()};
        for (const auto& word : json["states"].toArray())
            if (const auto state = enumNamed<ElementState>(word.toString().toStdString()))
                node.states << *state;
        readValue(json, node);
        readPlace(json, node);
        node.children = addNodes(json["children"].toArray(), node.key, tree);
        keys.push_back(node.key);
        tree.insert(node.key, node);
    }
    return keys;
}

} // namespace

std::optional<Facts> parseFacts(const QString& json) {
    const QJsonObject all = QJsonDocument::fromJson(json.toUtf8()).object();
    if (all.isEmpty())
        return std::nullopt;
    Facts facts{.document = all["document"].toString(),
                .isParsed = all["readyState"].toString() != "loading",
                .isComplete = all["readyState"].toString() == "complete",
                .isBlank = all["isBlank"].toBool(),
                .title = all["title"].toString(),
                .width = all["width"].toDouble(),
                .pixelRatio = all["pixelRatio"].toDouble(1),
                .scrolls = all["scrolls"].toBool(),
                .isAnimating = all["isAnimating"].toBool(),
                .inputs = all["inputs"].toInt(),
                .presses = all["presses"].toInt(),
                .pressed = keysIn(all["pressed"]),
                .hasDrawnContent = all["hasDrawnContent"].toBool(),
                .hasSeenPointer = all["hasSeenPointer"].toBool(),
                .hovered = all["hovered"].toInt(),
                .focused = all["focused"].toInt()};
    for (const auto& each : all["hits"].toArray()) {
        const QJsonObject hit = each.toObject();
        facts.hits.push_back({{hit["x"].toDouble(), hit["y"].toDouble()},
                              keysIn(hit["keys"]),
                              hit["likeSpot"].toBool(),
                              hit["onScrollBar"].toBool()});
    }
    return facts;
}

Tree parseTree(const QString& json) {
    const QJsonDocument document = QJsonDocument::fromJson(json.toUtf8());
    Tree tree;
    // Without the page's own node, it does not count as read.
    if (document.isArray()) {
        const Node root{.children = addNodes(document.array(), 0, tree)};
        tree.insert(0, root);
    }
    return tree;
}

} // namespace reprise::probe::web
