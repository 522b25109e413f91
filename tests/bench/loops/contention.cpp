// The contention sweep and nothing else, on one core, as it would be written with the standard library.

#include <cmath>
#include <print>
#include <queue>
#include <random>

namespace {

enum class Jitter { None, Decorrelated, Equal, Full, NoWait };

struct Client {
    long version = 0;
    double delay = 10;
    double lastWait = 5;
    bool isWriting = false;
};

double waitAfterRefusal(Client &client, Jitter jitter, double unit)
{
    const double delay = client.delay;
    client.delay = std::min(2 * delay, 2000.0);
    switch (jitter) {
    case Jitter::None: return delay;
    case Jitter::Decorrelated:
        return client.lastWait = std::min(5 + unit * (3 * client.lastWait - 5), 2000.0);
    case Jitter::Equal: return delay / 2 * (1 + unit);
    case Jitter::Full: return delay * unit;
    case Jitter::NoWait: break;
    }
    return 0;
}

long writesOfRun(int count, Jitter jitter, std::mt19937_64 &random)
{
    std::normal_distribution<double> normal(10, 2);
    std::uniform_real_distribution<double> unit;
    const auto trip = [&] { return std::abs(normal(random)); };
    using Event = std::pair<double, int>;
    std::priority_queue<Event, std::vector<Event>, std::greater<>> events;
    std::vector<Client> clients(count);
    for (int id = 0; id < count; ++id)
        events.emplace(trip(), id);

    long writes = 0;
    for (long version = 0; !events.empty();) {
        const auto [now, id] = events.top();
        events.pop();
        Client &client = clients[id];
        client.isWriting = !client.isWriting;
        writes += !client.isWriting;
        if (client.isWriting) {
            client.version = version;
            events.emplace(now + trip() + trip(), id);
        } else if (client.version == version) {
            ++version;
        } else {
            events.emplace(now + trip() + waitAfterRefusal(client, jitter, unit(random)) + trip(), id);
        }
    }
    return writes;
}

} // namespace

int main() // NOLINT(bugprone-exception-escape): only if it cannot print
{
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): each run does the same work
    long writes = 0;
    for (const Jitter jitter :
         {Jitter::None, Jitter::Decorrelated, Jitter::Equal, Jitter::Full, Jitter::NoWait}) {
        for (int clients = 10; clients < 200; clients += 10) {
            for (int run = 0; run < 100; ++run)
                writes += writesOfRun(clients, jitter, random);
        }
    }
    std::println("{} writes", writes);
}
