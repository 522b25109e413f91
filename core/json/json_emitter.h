#pragma once

#include "core/json/json_value.h"

#include <QByteArray>

#include <memory>

namespace redial {

/// Writes values of a document as compact JSON, a piece at a time, with numbers as they were written.
class JsonEmitter
{
public:
    explicit JsonEmitter(JsonValue value);
    /// As the elements of an array.
    explicit JsonEmitter(std::vector<JsonValue> values);
    ~JsonEmitter();
    Q_DISABLE_COPY_MOVE(JsonEmitter)

    /// About this many bytes. Empty at the end.
    QByteArray next(qsizetype size);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace redial
