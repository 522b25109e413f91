#include "core/importers/openapi_references.h"

#include <QUrl>

namespace redial {

LooseJson ApiReferences::resolved(LooseJson value)
{
    constexpr int LongestChain = 32;
    for (int step = 0; step < LongestChain; ++step) {
        const LooseJson reference = value["$ref"];
        if (!reference.is(JsonType::String))
            return value;
        const auto [entry, isNew] = m_targets.try_emplace(reference.value().text());
        if (isNew)
            entry->second = target(reference.text());
        value = entry->second;
    }
    return {};
}

LooseJson ApiReferences::target(const QString &reference)
{
    if (!reference.startsWith(u'#')) {
        note(u"%1 is in another document, which was not read"_s.arg(excerpt(reference, 120)));
        return {};
    }
    LooseJson value = m_root;
    QString pointer;
    for (QString step : QUrl::fromPercentEncoding(reference.toUtf8()).split(u'/').sliced(1)) {
        QHash<QString, LooseJson> &children = m_children[pointer];
        if (children.isEmpty()) {
            for (const LooseJson &child : value.children())
                children.insert(value.is(JsonType::Object) ? child.key() : QString::number(children.size()),
                                child);
        }
        pointer += u'/' + step;
        value = children.value(step.replace(u"~1"_s, u"/"_s).replace(u"~0"_s, u"~"_s));
        if (!value) {
            note(u"%1 names nothing in the document"_s.arg(excerpt(reference, 120)));
            break;
        }
    }
    return value;
}

} // namespace redial
