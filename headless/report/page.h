/* page.html with page.css and page.js in it, ended by NUL. The build makes its source. */
#ifndef DIO_HEADLESS_REPORT_PAGE_H
#define DIO_HEADLESS_REPORT_PAGE_H

#include <stdint.h>

extern const uint8_t dio_report_page[];

#endif
