// Objects are made, copied, moved and destroyed as on the host.
#include "parts/twin.hpp"

#include <memory>
#include <utility>
#include <vector>

struct Noisy {
    Log *log;
    int id;
    const Noisy *self = this;
    Noisy(Log &into, int number) : log(&into), id(number)
    {
        log->add(id);
    }
    Noisy(const Noisy &other) : Noisy(*other.log, other.id + 10)
    {
    }
    Noisy(Noisy &&other) noexcept : Noisy(*other.log, other.id + 20)
    {
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it logs every assignment
    Noisy &operator=(const Noisy &other)
    {
        log->add(other.id + 30);
        return *this;
    }
    ~Noisy()
    {
        log->add(self == this ? -id : 999);
        if (id % 2)
            return;
        log->add(0);
    }
};

struct Holder {
    Noisy first, more[2];
    const Noisy &kept;
};

static Noisy named(Log &log, int n)
{
    Noisy result(log, n);
    result.id++;
    return result;
}

static Noisy either(Noisy given, bool is_own)
{
    return is_own ? Noisy(*given.log, 5) : std::move(given);
}

static long values(int n)
{
    Log log;
    {
        Noisy a = named(log, n), b = either(a, n % 2);
        b = n > 2 ? Noisy(log, 6) : a;
        const Noisy &extended = Noisy(log, 8);
        Holder holder{a, {{log, 7}, b}, extended};
        Holder copy = holder;
        auto closure = [a, &copy] { return a.id + copy.kept.id; };
        log.add(closure());
        for (int i = 0; Noisy(log, i).id < n % 3; i++)
            (void)named(log, 50);
    }
    return log.value;
}

struct Counted {
    static void *operator new(std::size_t size, void *room, Log &log)
    {
        log.add(size);
        return room;
    }
    long value = 4;
};

struct Ends {
    Log *log = nullptr;
    ~Ends()
    {
        log->add(1);
    }
};

static long heap(int n)
{
    Log log;
    {
        auto owner = std::make_unique<Noisy>(log, n);
        Ends *many = new Ends[n];
        for (int i = 0; i < n; i++)
            many[i].log = &log;
        delete[] many;
        int *numbers = new int[n + 3]{1, 2};
        log.add(numbers[1] + numbers[n + 2]);
        delete[] numbers;
        long room;
        log.add((new (&room, log) Counted)->value);
        std::vector<int> list(n, 2);
        list.push_back(5);
        log.add(list.size() + list.at(n));
    }
    return log.value;
}

int main()
{
    TWIN(values);
    TWIN(heap);
    return finish();
}
