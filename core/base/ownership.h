#pragma once

#include <QObject>

#include <memory>

namespace redial {

struct DeleteLater {
    void operator()(QObject *object) const { object->deleteLater(); }
};

/// Owns an object that may be let go from inside one of its own signals. Give it a parent too: what is let go
/// while its thread ends is otherwise never deleted.
template <typename Object>
using LaterPtr = std::unique_ptr<Object, DeleteLater>;

} // namespace redial
