// A device cannot put off what waits for a detached task.
#include <omp.h>

int x, y;

void dependent_task_first(void)
{
#pragma omp target map(x, y)
    {
        omp_event_handle_t event;
#pragma omp task detach(event) depend(out : x) // error: 'detach(event)' cannot run on a device
        x = 1;
#pragma omp task depend(in : x)
        y = x;
        x = 2;
        omp_fulfill_event(event);
    }
}

void fulfilled_by_another_thread(void)
{
#pragma omp target map(x, y)
    {
        omp_event_handle_t event;
#pragma omp parallel num_threads(2)
        {
            if (omp_get_thread_num() == 0) {
#pragma omp task detach(event) // error: nothing there can wait for an event
                x = 1;
            }
#pragma omp masked filter(1)
            omp_fulfill_event(event);
        }
    }
}

static void wait_for_children(void)
{
#pragma omp taskwait
}

void awaited_in_a_call(void)
{
#pragma omp target map(x)
    {
        omp_event_handle_t event;
#pragma omp task detach(event) // error: nothing there can wait for an event
        x = 1;
        wait_for_children();
        omp_fulfill_event(event);
    }
}

void under_a_condition(void)
{
#pragma omp target map(x, y)
    {
        omp_event_handle_t event;
#pragma omp task detach(event) // error: nothing there can wait for an event
        if (y)
            omp_fulfill_event(event);
    }
}
