#include "core/net/route.h"

#include "core/http/url.h"

namespace redial {

bool Route::isForwarded() const
{
    return proxy && proxy->kind == Proxy::Kind::Http && !isSecure(origin);
}

bool Route::operator==(const Route &other) const
{
    return sameOrigin(origin, other.origin) && proxy == other.proxy;
}

} // namespace redial
