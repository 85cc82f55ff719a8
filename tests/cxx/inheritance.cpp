// Virtual calls through any base, in constructors too, and virtual base classes.
#include "parts/twin.hpp"

#include <iostream>

struct Shape {
    Log &log;
    explicit Shape(Log &into) : log(into)
    {
        log.add(Shape::sides());
    }
    virtual ~Shape()
    {
        log.add(1);
    }
    virtual int sides() const
    {
        return 0;
    }
    // Only the host calls this one.
    virtual void print() const
    {
        std::cout << sides();
    }
};

struct Named {
    int letter = 'n';
    virtual ~Named() = default;
    virtual Named *itself() = 0;
    virtual int name(int times) = 0;
};

struct Square : Shape, Named {
    using Shape::Shape;
    ~Square() override
    {
        log.add(2);
    }
    int sides() const override
    {
        return 4;
    }
    Square *itself() override
    {
        return this;
    }
    int name(int times) override
    {
        return times * letter + sides();
    }
};

static long second_base(int n)
{
    Log log;
    Named *named = new Square(log);
    log.add(named->name(n));
    log.add(named->itself() == named);
    delete named;
    return log.value;
}

struct Root {
    Log *log;
    int mark;
    Root(Log &into, int given) : log(&into), mark(given)
    {
    }
    virtual ~Root()
    {
        log->add(mark);
    }
    virtual int depth()
    {
        return mark;
    }
};

static int depth_of(Root &root)
{
    return root.depth();
}

struct West : virtual Root {
    int west = 10;
    explicit West(Log &into) : Root(into, 1)
    {
        log->add(depth_of(*this));
    }
    ~West() override
    {
        log->add(depth_of(*this));
    }
    int depth() override
    {
        return west + mark;
    }
};

struct East : virtual Root {
    int east;
    explicit East(Log &into) : Root(into, 2), east(mark + 100)
    {
    }
};

struct Diamond : West, East {
    Diamond(Log &into, int n) : Root(into, n), West(into), East(into)
    {
    }
    int depth() override
    {
        return west + east + mark;
    }
};

static long diamond(int n)
{
    Log log;
    {
        West alone(log);
        Diamond both(log, n);
        East *east = &both;
        east->mark += 3;
        log.add(east->depth() + depth_of(alone));
        Root *owned = new Diamond(log, 5);
        delete owned;
    }
    return log.value;
}

#pragma omp declare target
struct Solid {
    virtual int faces() = 0;
};

struct Sphere : Solid {
    int faces() override
    {
        return omp_is_initial_device() ? 11 : 1;
    }
};
#pragma omp end declare target

int main()
{
    TWIN(second_base);
    TWIN(diamond);

    // Objects that the host has made.
    Sphere sphere;
    Solid *solid = &sphere;
    int faces = 0;
#pragma omp target map(from : faces) map(sphere)
    faces = solid->faces();
    CHECK(faces == 1 && solid->faces() == 11);

    Log log;
    Diamond mapped(log, 6);
    int mark = 0;
#pragma omp target map(from : mark)
    mark = mapped.mark + depth_of(mapped);
    CHECK(mark == 6 + mapped.depth());
    return finish();
}
