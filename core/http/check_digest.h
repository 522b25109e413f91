#pragma once

namespace redial {

/// What a request's checks made of a response, as far as retrying depends on it.
struct CheckDigest {
    bool anyFailed = false;
    bool untilFailed = false;
    bool statusUntilFailed = false;
    /// Checks on the status accept it, so it is a success even from 400 up.
    bool statusExpected = false;
};

} // namespace redial
