#include "core/json/loose_json.h"

namespace redial {

QList<LooseJson> LooseJson::children() const
{
    QList<LooseJson> all;
    if (m_value) {
        all.reserve(size());
        m_value->forEachChild([&all](JsonValue child) {
            all.append(child);
            return true;
        });
    }
    return all;
}

LooseJson LooseJson::first() const
{
    LooseJson found;
    if (m_value) {
        m_value->forEachChild([&found](JsonValue child) {
            found = child;
            return false;
        });
    }
    return found;
}

QString LooseJson::key() const
{
    return QString::fromUtf8(QByteArrayView(m_value->key()));
}

QString LooseJson::text() const
{
    return *this ? QString::fromUtf8(QByteArrayView(m_value->text())) : QString();
}

} // namespace redial
