;;; form
; Vue drops a line break between two tags, but keeps a space.
[(start_tag) (end_tag) (self_closing_tag)] @trim.break
(document (element (start_tag) @trim.before @trim.after (end_tag) @trim.before @trim.after))
; A template in Pug, and a block such as `<i18n>`, are not HTML.
((document (element (start_tag) @_tag) @verbatim) (#not-match? @_tag "^<template\\s*>"))
; Only doubled braces hold code.
((expression) @verbatim (#not-match? @verbatim "^\\{\\{"))
(document (element (start_tag (tag_name) @title)) @definition)

;;; embeds
((element (expression (svelte_raw_text) @code.typescript)) (#match? @code.typescript "^\\{"))
((attribute (attribute_name) @_name (_ (attribute_value) @code.typescript)) (#match? @_name "^([:@#]|v-)"))
