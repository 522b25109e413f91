#include "core/lab/lab_rules.h"

namespace redial {

bool LabRoute::matches(QByteArrayView requestMethod, QByteArrayView requestPath) const
{
    if ((!method.isEmpty() && method != requestMethod) || !requestPath.startsWith(path.first()))
        return false;
    QByteArrayView rest = requestPath.sliced(path.first().size());
    if (path.size() == 1)
        return rest.isEmpty();
    for (qsizetype piece = 1; piece < path.size() - 1; ++piece) {
        const qsizetype found = rest.indexOf(path[piece]);
        if (found < 0)
            return false;
        rest = rest.sliced(found + path[piece].size());
    }
    return rest.endsWith(path.last());
}

} // namespace redial
