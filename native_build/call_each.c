/* The loop of docparse/readers/pdf/bulk.py: calls one of PDFium's functions for many rows.

   Each argument is an integer or a pointer, and there are six at most. Every 64-bit system passes
   those alike, in a register or a slot each, and a function ignores any that it does not take. */

#include <Python.h>
#include <stdint.h>

typedef intptr_t (*Function)(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t);

/* `table` has a line of `rows` words for each input, and then one for the results. After its inputs,
   a call is given pointers, `item_bytes` apart, into its own row of `written`. */
Py_EXPORTED_SYMBOL void docparse_call_each(Function function, intptr_t rows, intptr_t inputs,
                                           intptr_t *table, intptr_t written, intptr_t row_bytes,
                                           intptr_t item_bytes)
{
    for (intptr_t row = 0; row < rows; row++) {
        intptr_t a[6], at = 0;
        for (; at < inputs; at++)
            a[at] = table[at * rows + row];
        for (; at < 6; at++)
            a[at] = written + row * row_bytes + (at - inputs) * item_bytes;
        table[inputs * rows + row] = function(a[0], a[1], a[2], a[3], a[4], a[5]);
    }
}
