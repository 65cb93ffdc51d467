#include "formats/glest/root_name.h"

#include "base/text.h"

xml_name xml_root_name(const char *bytes)
{
    xml_name name = { "" };

    while (bytes && (bytes = strchr(bytes, '<'))) {
        if (psk_starts_with(bytes, "<!--")) {
            bytes = strstr(bytes + 1, "-->");
        } else if (*++bytes != '?' && *bytes != '!') {
            size_t size = strcspn(bytes, PSK_SPACES "/><");

            memcpy(name.text, bytes, size < sizeof name.text ? size : sizeof name.text - 1);
            break;
        }
    }
    return name;
}
