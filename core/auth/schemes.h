#pragma once

#include "core/auth/authenticator.h"

namespace redial {

class TokenStore;

/// A child of `parent`, or null for AuthKind::None. Without a store, tokens end with it.
Authenticator *createAuthenticator(const AuthSpec &spec, const std::shared_ptr<TokenStore> &tokens,
                                   QObject *parent);

} // namespace redial
