"""Django's admin site. It manages only accounts, so that play cannot change without a journal entry."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Group
from django.http import HttpRequest

from campaigns import revoking
from campaigns.models import User

admin.site.site_header = admin.site.site_title = "Woundbook accounts"
admin.site.unregister(Group)


class ResetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        user = super().save(commit)
        revoking.after_password_reset(user)
        return user


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    change_password_form = ResetPasswordForm
    fieldsets = [(None, {"fields": ["username", "password", "is_active", "is_superuser", "last_login"]})]
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Accounts are closed under People, which asks first. No admin can demote themselves, so one is left.
        return ["last_login", "is_active", *(["is_superuser"] if obj == request.user else [])]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Saves the account, as staff only if it is an admin's, and withdraws links that it could no longer make."""
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)
        revoking.after_change_of_rights(obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Deleting would list and delete what the account made. Closing it keeps the campaigns for its co-GMs.
        return False
