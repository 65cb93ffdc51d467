# Sets PSKIT_PLAY_DEPENDENCIES to what libpskit-play links with. It is empty if there is no jansson.
set(PSKIT_PLAY_DEPENDENCIES "")

# A game may build its own jansson, or have found one already.
if(TARGET jansson::jansson)
  set(PSKIT_PLAY_DEPENDENCIES jansson::jansson)
elseif(TARGET jansson)
  set(PSKIT_PLAY_DEPENDENCIES jansson)
else()
  find_path(JANSSON_INCLUDE_DIR jansson.h)
  find_library(JANSSON_LIBRARY jansson)
  if(JANSSON_INCLUDE_DIR AND JANSSON_LIBRARY)
    set(PSKIT_PLAY_DEPENDENCIES "${JANSSON_LIBRARY}")
  endif()
endif()

if(PSKIT_PLAY_DEPENDENCIES AND UNIX)
  list(APPEND PSKIT_PLAY_DEPENDENCIES m)
endif()
