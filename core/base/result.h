#pragma once

#include <QString>

#include <utility>
#include <variant>

namespace redial {

/// What is wrong with a user's input and how to fix it. The span, if any, is in the text that was parsed.
struct Diagnostic {
    QString message;
    qsizetype offset = -1;
    qsizetype length = 0;
};

/// A value, or the reason there is none.
template <typename Value, typename Error = Diagnostic>
class [[nodiscard]] Result
{
public:
    Result(Value value) : m_state(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : m_state(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }

    const Value &operator*() const { return std::get<0>(m_state); }
    Value &operator*() { return std::get<0>(m_state); }
    const Value *operator->() const { return &**this; }
    Value *operator->() { return &**this; }

    const Error &error() const { return std::get<1>(m_state); }

private:
    std::variant<Value, Error> m_state;
};

} // namespace redial
